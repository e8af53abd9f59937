#include "tests/fault_icd/icd.h"

#include <chrono>
#include <cstdlib>
#include <cstring>
#include <dlfcn.h>
#include <thread>

namespace fault_icd {

const cl_icd_dispatch& ownCalls()
{
    static const cl_icd_dispatch calls = [] {
        cl_icd_dispatch table{};
        addQueryCalls(table);
        addBuildCalls(table);
        addLaunchCalls(table);
        return table;
    }();
    return calls;
}

cl_platform_id poclPlatform()
{
    static cl_platform_id platform = [] {
        void* pocl = dlopen("libpocl.so.2", RTLD_NOW);
        if (!pocl) {
            std::abort();
        }
        const auto find =
            reinterpret_cast<void* (*)(const char*)>(dlsym(pocl, "clGetExtensionFunctionAddress"));
        cl_platform_id first = nullptr;
        reinterpret_cast<decltype(&listPlatforms)>(find("clIcdGetPlatformIDsKHR"))(1, &first, nullptr);
        return first;
    }();
    return platform;
}

const cl_icd_dispatch& poclCalls()
{
    return **reinterpret_cast<const cl_icd_dispatch**>(poclPlatform());
}

cl_device_id poclDevice()
{
    static cl_device_id device = [] {
        cl_device_id first = nullptr;
        poclCalls().clGetDeviceIDs(poclPlatform(), CL_DEVICE_TYPE_ALL, 1, &first, nullptr);
        return first;
    }();
    return device;
}

std::optional<long> fault(const std::string& name)
{
    const char* chosen = std::getenv("HASHLAMP_FAULT");
    const std::string faults = std::string(",") + (chosen ? chosen : "") + ',';
    if (const std::size_t start = faults.find(',' + name + '='); start != std::string::npos) {
        return std::strtol(&faults[start + name.size() + 2], nullptr, 0);
    }
    return faults.find(',' + name + ',') == std::string::npos ? std::nullopt : std::optional(1L);
}

std::optional<long> fault(const Object& object, const std::string& name)
{
    return fault("only").value_or(object.card->index) == object.card->index ? fault(name) : std::nullopt;
}

bool hasStarted(const Object& object, const std::string& name)
{
    const std::optional<long> start = fault(object, name);
    return start && object.card->launches >= *start;
}

void hang()
{
    for (;;) {
        std::this_thread::sleep_for(std::chrono::hours(1));
    }
}

cl_int answer(const std::string& bytes, std::size_t room, void* value, std::size_t* size)
{
    if (value && room < bytes.size()) {
        return CL_INVALID_VALUE;
    }
    if (value) {
        std::memcpy(value, bytes.data(), bytes.size());
    }
    if (size) {
        *size = bytes.size();
    }
    return CL_SUCCESS;
}

} // namespace fault_icd

extern "C" __attribute__((visibility("default"))) void* clGetExtensionFunctionAddress(const char* name)
{
    if (std::strcmp(name, "clIcdGetPlatformIDsKHR") == 0) {
        return reinterpret_cast<void*>(&fault_icd::listPlatforms);
    }
    return std::strcmp(name, "clGetPlatformInfo") == 0
               ? reinterpret_cast<void*>(fault_icd::ownCalls().clGetPlatformInfo)
               : nullptr;
}
