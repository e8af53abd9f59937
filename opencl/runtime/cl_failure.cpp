#include "opencl/runtime/cl_failure.h"

#include <QCoreApplication>

#include <algorithm>

namespace hashlamp {
namespace {

constexpr ClError errorTable[] = {
    {0, "CL_SUCCESS", QT_TRANSLATE_NOOP("ClError", "The call succeeded.")},
    {-1, "CL_DEVICE_NOT_FOUND",
     QT_TRANSLATE_NOOP("ClError", "The platform has no device of the type asked for.")},
    {-2, "CL_DEVICE_NOT_AVAILABLE",
     QT_TRANSLATE_NOOP("ClError", "The device exists but cannot be used now.")},
    {-3, "CL_COMPILER_NOT_AVAILABLE", QT_TRANSLATE_NOOP("ClError", "The driver has no kernel compiler.")},
    {-4, "CL_MEM_OBJECT_ALLOCATION_FAILURE",
     QT_TRANSLATE_NOOP("ClError", "The device has no memory left for a buffer.")},
    {-5, "CL_OUT_OF_RESOURCES",
     QT_TRANSLATE_NOOP("ClError",
                       "The device ran out of registers or memory, or a kernel crashed or was reset.")},
    {-6, "CL_OUT_OF_HOST_MEMORY",
     QT_TRANSLATE_NOOP("ClError", "The driver could not get memory or another resource from the system.")},
    {-7, "CL_PROFILING_INFO_NOT_AVAILABLE",
     QT_TRANSLATE_NOOP("ClError",
                       "The event has no timing: profiling is off, or the command has not ended.")},
    {-8, "CL_MEM_COPY_OVERLAP",
     QT_TRANSLATE_NOOP("ClError", "The source and the destination of a copy overlap.")},
    {-9, "CL_IMAGE_FORMAT_MISMATCH", QT_TRANSLATE_NOOP("ClError", "The two images have different formats.")},
    {-10, "CL_IMAGE_FORMAT_NOT_SUPPORTED",
     QT_TRANSLATE_NOOP("ClError", "The device does not support the image format.")},
    {-11, "CL_BUILD_PROGRAM_FAILURE",
     QT_TRANSLATE_NOOP("ClError", "The kernel did not compile; the build log says why.")},
    {-12, "CL_MAP_FAILURE",
     QT_TRANSLATE_NOOP("ClError", "A buffer could not be mapped into the host's memory.")},
    {-13, "CL_MISALIGNED_SUB_BUFFER_OFFSET",
     QT_TRANSLATE_NOOP("ClError", "A sub-buffer does not start on the device's alignment.")},
    {-14, "CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST",
     QT_TRANSLATE_NOOP("ClError", "A command that this one waited for failed.")},
    {-15, "CL_COMPILE_PROGRAM_FAILURE",
     QT_TRANSLATE_NOOP("ClError", "The source did not compile; the build log says why.")},
    {-16, "CL_LINKER_NOT_AVAILABLE", QT_TRANSLATE_NOOP("ClError", "The driver has no linker.")},
    {-17, "CL_LINK_PROGRAM_FAILURE",
     QT_TRANSLATE_NOOP("ClError", "The program did not link; the build log says why.")},
    {-18, "CL_DEVICE_PARTITION_FAILED",
     QT_TRANSLATE_NOOP("ClError", "The device could not be split into sub-devices.")},
    {-19, "CL_KERNEL_ARG_INFO_NOT_AVAILABLE",
     QT_TRANSLATE_NOOP("ClError", "The program was built without information on its arguments.")},
    {-30, "CL_INVALID_VALUE",
     QT_TRANSLATE_NOOP("ClError", "An argument has a value that the call does not accept.")},
    {-31, "CL_INVALID_DEVICE_TYPE", QT_TRANSLATE_NOOP("ClError", "The device type is not a known one.")},
    {-32, "CL_INVALID_PLATFORM", QT_TRANSLATE_NOOP("ClError", "The platform handle is not valid.")},
    {-33, "CL_INVALID_DEVICE",
     QT_TRANSLATE_NOOP("ClError", "The device handle is not valid, or belongs to another context.")},
    {-34, "CL_INVALID_CONTEXT",
     QT_TRANSLATE_NOOP("ClError", "The context is not valid, often because creating it failed.")},
    {-35, "CL_INVALID_QUEUE_PROPERTIES",
     QT_TRANSLATE_NOOP("ClError", "The device does not support the queue's properties.")},
    {-36, "CL_INVALID_COMMAND_QUEUE",
     QT_TRANSLATE_NOOP("ClError", "The queue is not valid, often because an earlier kernel crashed.")},
    {-37, "CL_INVALID_HOST_PTR",
     QT_TRANSLATE_NOOP("ClError", "The host pointer does not agree with the buffer's flags.")},
    {-38, "CL_INVALID_MEM_OBJECT", QT_TRANSLATE_NOOP("ClError", "The buffer or image handle is not valid.")},
    {-39, "CL_INVALID_IMAGE_FORMAT_DESCRIPTOR",
     QT_TRANSLATE_NOOP("ClError", "The image format is not a valid one.")},
    {-40, "CL_INVALID_IMAGE_SIZE",
     QT_TRANSLATE_NOOP("ClError", "The image is larger than the device allows.")},
    {-41, "CL_INVALID_SAMPLER", QT_TRANSLATE_NOOP("ClError", "The sampler handle is not valid.")},
    {-42, "CL_INVALID_BINARY",
     QT_TRANSLATE_NOOP("ClError", "The compiled program is damaged, or is for another device or driver.")},
    {-43, "CL_INVALID_BUILD_OPTIONS",
     QT_TRANSLATE_NOOP("ClError", "The compiler does not know one of the build options.")},
    {-44, "CL_INVALID_PROGRAM", QT_TRANSLATE_NOOP("ClError", "The program handle is not valid.")},
    {-45, "CL_INVALID_PROGRAM_EXECUTABLE",
     QT_TRANSLATE_NOOP("ClError", "The program has not been built for this device.")},
    {-46, "CL_INVALID_KERNEL_NAME", QT_TRANSLATE_NOOP("ClError", "The program has no kernel of that name.")},
    {-47, "CL_INVALID_KERNEL_DEFINITION",
     QT_TRANSLATE_NOOP("ClError", "The kernel differs between the devices that it was built for.")},
    {-48, "CL_INVALID_KERNEL", QT_TRANSLATE_NOOP("ClError", "The kernel handle is not valid.")},
    {-49, "CL_INVALID_ARG_INDEX",
     QT_TRANSLATE_NOOP("ClError", "The kernel has fewer arguments than the host sets.")},
    {-50, "CL_INVALID_ARG_VALUE",
     QT_TRANSLATE_NOOP("ClError", "A kernel argument has a value that is not allowed.")},
    {-51, "CL_INVALID_ARG_SIZE",
     QT_TRANSLATE_NOOP("ClError", "A kernel argument's size differs from its declaration.")},
    {-52, "CL_INVALID_KERNEL_ARGS",
     QT_TRANSLATE_NOOP("ClError", "A kernel was launched with an argument unset.")},
    {-53, "CL_INVALID_WORK_DIMENSION",
     QT_TRANSLATE_NOOP("ClError", "The launch has more dimensions than the device allows.")},
    {-54, "CL_INVALID_WORK_GROUP_SIZE",
     QT_TRANSLATE_NOOP(
         "ClError", "The work-group is too large, is not the required size, or does not divide the launch.")},
    {-55, "CL_INVALID_WORK_ITEM_SIZE",
     QT_TRANSLATE_NOOP("ClError", "The work-group is larger in one dimension than the device allows.")},
    {-56, "CL_INVALID_GLOBAL_OFFSET",
     QT_TRANSLATE_NOOP("ClError", "The launch's offset is too large, or the driver supports none.")},
    {-57, "CL_INVALID_EVENT_WAIT_LIST",
     QT_TRANSLATE_NOOP("ClError", "The list of events to wait for is not valid.")},
    {-58, "CL_INVALID_EVENT", QT_TRANSLATE_NOOP("ClError", "The event handle is not valid.")},
    {-59, "CL_INVALID_OPERATION",
     QT_TRANSLATE_NOOP("ClError", "The call is not allowed in this state or on this device.")},
    {-60, "CL_INVALID_GL_OBJECT", QT_TRANSLATE_NOOP("ClError", "The OpenGL object is not valid.")},
    {-61, "CL_INVALID_BUFFER_SIZE",
     QT_TRANSLATE_NOOP("ClError", "The buffer is empty, or larger than the device allows in one piece.")},
    {-62, "CL_INVALID_MIP_LEVEL", QT_TRANSLATE_NOOP("ClError", "The texture has no such mipmap level.")},
    {-63, "CL_INVALID_GLOBAL_WORK_SIZE",
     QT_TRANSLATE_NOOP("ClError", "The launch is empty, or larger than the device can count.")},
    {-64, "CL_INVALID_PROPERTY",
     QT_TRANSLATE_NOOP("ClError", "A property is unknown, repeated, or has a wrong value.")},
    {-65, "CL_INVALID_IMAGE_DESCRIPTOR",
     QT_TRANSLATE_NOOP("ClError", "The image's description is not valid.")},
    {-66, "CL_INVALID_COMPILER_OPTIONS",
     QT_TRANSLATE_NOOP("ClError", "The compiler does not know one of the options.")},
    {-67, "CL_INVALID_LINKER_OPTIONS",
     QT_TRANSLATE_NOOP("ClError", "The linker does not know one of the options.")},
    {-68, "CL_INVALID_DEVICE_PARTITION_COUNT",
     QT_TRANSLATE_NOOP("ClError", "The device cannot be split into that many parts.")},
    {-69, "CL_INVALID_PIPE_SIZE",
     QT_TRANSLATE_NOOP("ClError", "The pipe is empty, or its packets are too large.")},
    {-70, "CL_INVALID_DEVICE_QUEUE", QT_TRANSLATE_NOOP("ClError", "The on-device queue is not valid.")},
    {-71, "CL_INVALID_SPEC_ID",
     QT_TRANSLATE_NOOP("ClError", "The program has no such specialisation constant.")},
    {-72, "CL_MAX_SIZE_RESTRICTION_EXCEEDED",
     QT_TRANSLATE_NOOP("ClError", "A kernel argument is larger than the kernel declared.")},
    {-1000, "CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR",
     QT_TRANSLATE_NOOP("ClError", "The OpenGL context cannot be shared with this platform.")},
    {-1001, "CL_PLATFORM_NOT_FOUND_KHR", QT_TRANSLATE_NOOP("ClError", "The loader found no OpenCL driver.")},
    {-1002, "CL_INVALID_D3D10_DEVICE_KHR",
     QT_TRANSLATE_NOOP("ClError", "The Direct3D 10 device cannot be shared.")},
    {-1003, "CL_INVALID_D3D10_RESOURCE_KHR",
     QT_TRANSLATE_NOOP("ClError", "The Direct3D 10 resource cannot be shared.")},
    {-1004, "CL_D3D10_RESOURCE_ALREADY_ACQUIRED_KHR",
     QT_TRANSLATE_NOOP("ClError", "The Direct3D 10 resource is already acquired.")},
    {-1005, "CL_D3D10_RESOURCE_NOT_ACQUIRED_KHR",
     QT_TRANSLATE_NOOP("ClError", "The Direct3D 10 resource has not been acquired.")},
    {-1006, "CL_INVALID_D3D11_DEVICE_KHR",
     QT_TRANSLATE_NOOP("ClError", "The Direct3D 11 device cannot be shared.")},
    {-1007, "CL_INVALID_D3D11_RESOURCE_KHR",
     QT_TRANSLATE_NOOP("ClError", "The Direct3D 11 resource cannot be shared.")},
    {-1008, "CL_D3D11_RESOURCE_ALREADY_ACQUIRED_KHR",
     QT_TRANSLATE_NOOP("ClError", "The Direct3D 11 resource is already acquired.")},
    {-1009, "CL_D3D11_RESOURCE_NOT_ACQUIRED_KHR",
     QT_TRANSLATE_NOOP("ClError", "The Direct3D 11 resource has not been acquired.")},
    {-1010, "CL_INVALID_DX9_MEDIA_ADAPTER_KHR",
     QT_TRANSLATE_NOOP("ClError", "The DirectX 9 media adapter cannot be shared.")},
    {-1011, "CL_INVALID_DX9_MEDIA_SURFACE_KHR",
     QT_TRANSLATE_NOOP("ClError", "The DirectX 9 media surface cannot be shared.")},
    {-1012, "CL_DX9_MEDIA_SURFACE_ALREADY_ACQUIRED_KHR",
     QT_TRANSLATE_NOOP("ClError", "The DirectX 9 media surface is already acquired.")},
    {-1013, "CL_DX9_MEDIA_SURFACE_NOT_ACQUIRED_KHR",
     QT_TRANSLATE_NOOP("ClError", "The DirectX 9 media surface has not been acquired.")},
    {-1057, "CL_DEVICE_PARTITION_FAILED_EXT",
     QT_TRANSLATE_NOOP("ClError", "The device could not be split into sub-devices.")},
    {-1058, "CL_INVALID_PARTITION_COUNT_EXT",
     QT_TRANSLATE_NOOP("ClError", "The device cannot be split into that many parts.")},
    {-1059, "CL_INVALID_PARTITION_NAME_EXT",
     QT_TRANSLATE_NOOP("ClError", "The device has no compute unit of that name.")},
    {-1092, "CL_EGL_RESOURCE_NOT_ACQUIRED_KHR",
     QT_TRANSLATE_NOOP("ClError", "The EGL resource has not been acquired.")},
    {-1093, "CL_INVALID_EGL_OBJECT_KHR", QT_TRANSLATE_NOOP("ClError", "The EGL object is not valid.")},
    {-1094, "CL_INVALID_ACCELERATOR_INTEL",
     QT_TRANSLATE_NOOP("ClError", "The accelerator handle is not valid.")},
    {-1095, "CL_INVALID_ACCELERATOR_TYPE_INTEL",
     QT_TRANSLATE_NOOP("ClError", "The accelerator type is not a known one.")},
    {-1096, "CL_INVALID_ACCELERATOR_DESCRIPTOR_INTEL",
     QT_TRANSLATE_NOOP("ClError", "The accelerator's description is not valid.")},
    {-1097, "CL_ACCELERATOR_TYPE_NOT_SUPPORTED_INTEL",
     QT_TRANSLATE_NOOP("ClError", "The device has no accelerator of that type.")},
    {-1098, "CL_INVALID_VA_API_MEDIA_ADAPTER_INTEL",
     QT_TRANSLATE_NOOP("ClError", "The VA-API adapter cannot be shared.")},
    {-1099, "CL_INVALID_VA_API_MEDIA_SURFACE_INTEL",
     QT_TRANSLATE_NOOP("ClError", "The VA-API surface cannot be shared.")},
    {-1100, "CL_VA_API_MEDIA_SURFACE_ALREADY_ACQUIRED_INTEL",
     QT_TRANSLATE_NOOP("ClError", "The VA-API surface is already acquired.")},
    {-1101, "CL_VA_API_MEDIA_SURFACE_NOT_ACQUIRED_INTEL",
     QT_TRANSLATE_NOOP("ClError", "The VA-API surface has not been acquired.")},
    {-1108, "CL_COMMAND_TERMINATED_ITSELF_WITH_FAILURE_ARM",
     QT_TRANSLATE_NOOP("ClError", "The kernel ended itself with a failure.")},
    {-1121, "CL_CONTEXT_TERMINATED_KHR", QT_TRANSLATE_NOOP("ClError", "The context was terminated.")},
    {-1138, "CL_INVALID_COMMAND_BUFFER_KHR",
     QT_TRANSLATE_NOOP("ClError", "The command buffer handle is not valid.")},
    {-1139, "CL_INVALID_SYNC_POINT_WAIT_LIST_KHR",
     QT_TRANSLATE_NOOP("ClError", "The list of synchronisation points is not valid.")},
    {-1140, "CL_INCOMPATIBLE_COMMAND_QUEUE_KHR",
     QT_TRANSLATE_NOOP("ClError", "The queue cannot run this command buffer.")},
    {-1141, "CL_INVALID_MUTABLE_COMMAND_KHR",
     QT_TRANSLATE_NOOP("ClError", "The mutable command handle is not valid.")},
    {-1142, "CL_INVALID_SEMAPHORE_KHR", QT_TRANSLATE_NOOP("ClError", "The semaphore handle is not valid.")},
    {-9999, "CL_ILLEGAL_ACCESS_NV",
     QT_TRANSLATE_NOOP("ClError", "NVIDIA's own code: a kernel read or wrote outside its buffers.")},
};

const ClError* findError(int code)
{
    const auto* found = std::ranges::find(errorTable, code, &ClError::code);
    return found == std::end(errorTable) ? nullptr : found;
}

} // namespace

QString ClFailure::describe() const
{
    const QString summary = QStringLiteral("%1: %2 (%3)").arg(call, clErrorName(code), QString::number(code));
    return log.isEmpty() ? summary : summary + u'\n' + log;
}

ClStatus clStatus(const char* call, int code)
{
    return code == 0 ? ClStatus() : ClFailure{QString::fromLatin1(call), code};
}

std::span<const ClError> clErrors()
{
    return errorTable;
}

QString clErrorName(int code)
{
    const ClError* error = findError(code);
    return error ? QString::fromLatin1(error->name) : QCoreApplication::translate("ClError", "unknown error");
}

QString clErrorMeaning(int code)
{
    const ClError* error = findError(code);
    return error ? QCoreApplication::translate("ClError", error->meaning)
                 : QCoreApplication::translate("ClError",
                                               "OpenCL does not define this code; it is the driver's own.");
}

} // namespace hashlamp
