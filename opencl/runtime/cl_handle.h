#pragma once

#include "opencl/runtime/cl_api.h"

#include <memory>

namespace hashlamp {

/// Owns an OpenCL object. Make one as `ClKernel(handle, api.releaseKernel)`.
template <typename Handle>
class ClHandle {
public:
    using Release = cl_int(CL_API_CALL*)(Handle);

    ClHandle() = default;
    ClHandle(Handle handle, Release release) : m_object(handle, release) {}

    Handle get() const { return m_object.get(); }
    explicit operator bool() const { return get() != nullptr; }

private:
    std::unique_ptr<std::remove_pointer_t<Handle>, Release> m_object{nullptr, nullptr};
};

using ClContext = ClHandle<cl_context>;
using ClQueue = ClHandle<cl_command_queue>;
using ClBuffer = ClHandle<cl_mem>;
using ClProgram = ClHandle<cl_program>;
using ClKernel = ClHandle<cl_kernel>;
using ClEvent = ClHandle<cl_event>;

} // namespace hashlamp
