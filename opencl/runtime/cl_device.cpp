#include "opencl/runtime/cl_device.h"

#include <QRegularExpression>
#include <QStringList>

#include <mutex>

namespace hashlamp {
namespace {

/// For the calls that give a count first and the handles after.
template <typename Handle, typename Function, typename... Subject>
ClResult<std::vector<Handle>> listHandles(const char* call, Function function, Subject... subject)
{
    // Drivers start up inside these calls, and some cannot do so on two threads at once.
    static std::mutex mutex;
    const std::scoped_lock lock(mutex);

    cl_uint count = 0;
    if (auto failure = clStatus(call, function(subject..., 0, nullptr, &count))) {
        return *failure;
    }
    std::vector<Handle> handles(count);
    if (count > 0) {
        if (auto failure = clStatus(call, function(subject..., count, handles.data(), nullptr))) {
            return *failure;
        }
    }
    return handles;
}

ClResult<std::vector<cl_platform_id>> listPlatformHandles(const ClApi& api)
{
    // Some of Khronos's loaders cut this list up in place, which would leave child processes one driver.
    constexpr auto driverList = "OCL_ICD_FILENAMES";
    const QByteArray drivers = qgetenv(driverList);
    auto handles = listHandles<cl_platform_id>("clGetPlatformIDs", api.getPlatformIDs);
    if (qgetenv(driverList).size() < drivers.size()) {
        qputenv(driverList, drivers);
    }
    return handles;
}

ClPlatform openPlatform(const ClApi& api, cl_platform_id handle, std::size_t index)
{
    ClPlatform platform{api, handle};
    const auto devices = listHandles<cl_device_id>("clGetDeviceIDs", api.getDeviceIDs, handle,
                                                   cl_device_type{CL_DEVICE_TYPE_ALL});
    if (!devices) {
        platform.failure = devices.error();
        return platform;
    }
    for (cl_device_id device : *devices) {
        const QString id = QStringLiteral("opencl:%1:%2").arg(index).arg(platform.devices.size());
        platform.devices.push_back({api, id, handle, device});
    }
    return platform;
}

} // namespace

ClResult<QByteArray> ClDevice::info(cl_device_info name) const
{
    if (name == CL_DEVICE_EXECUTION_CAPABILITIES) {
        // Wine edits this answer in place, and crashes when asked for its size alone.
        QByteArray bytes(sizeof(cl_device_exec_capabilities), '\0');
        const cl_int status = api.getDeviceInfo(handle, name, bytes.size(), bytes.data(), nullptr);
        if (auto failure = clStatus("clGetDeviceInfo", status)) {
            return *failure;
        }
        return bytes;
    }
    return queryInfo("clGetDeviceInfo", api.getDeviceInfo, handle, name);
}

bool ClDevice::hasExtension(QStringView name) const
{
    return text(CL_DEVICE_EXTENSIONS).split(u' ').contains(name);
}

int ClDevice::version() const
{
    const auto match = QRegularExpression(R"(^OpenCL (\d)\.(\d))").match(text(CL_DEVICE_VERSION));
    return match.hasMatch() ? match.captured(1).toInt() * 100 + match.captured(2).toInt() * 10 : 100;
}

std::size_t ClDevice::maxWorkGroupSize() const
{
    const auto total = value<std::size_t>(CL_DEVICE_MAX_WORK_GROUP_SIZE, 1);
    return std::max<std::size_t>(std::min(total, value(CL_DEVICE_MAX_WORK_ITEM_SIZES, total)), 1);
}

ClResult<QByteArray> ClPlatform::info(cl_platform_info name) const
{
    return queryInfo("clGetPlatformInfo", api.getPlatformInfo, handle, name);
}

ClResult<std::vector<ClPlatform>> listClPlatforms(const ClApi& api)
{
    const auto handles = listPlatformHandles(api);
    if (!handles) {
        return handles.error();
    }
    std::vector<ClPlatform> platforms;
    for (cl_platform_id handle : *handles) {
        platforms.push_back(openPlatform(api, handle, platforms.size()));
    }
    return platforms;
}

ClResult<ClDevice> findClDevice(const QString& id)
{
    const auto api = loadOpenCl();
    if (!api) {
        return api.error();
    }
    const auto handles = listPlatformHandles(*api);
    if (!handles) {
        return handles.error();
    }
    const std::size_t index = id.section(u':', 1, 1).toUInt();
    if (index < handles->size()) {
        const ClPlatform platform = openPlatform(*api, (*handles)[index], index);
        if (platform.failure) {
            return *platform.failure;
        }
        const auto found = std::ranges::find(platform.devices, id, &ClDevice::id);
        if (found != platform.devices.end()) {
            return *found;
        }
    }
    return ClFailure{"clGetDeviceIDs", CL_DEVICE_NOT_FOUND, id};
}

} // namespace hashlamp
