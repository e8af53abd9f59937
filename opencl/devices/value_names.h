#pragma once

#include "opencl/devices/property_spec.h"

// The values are written out, since headers older or newer than a driver lack some of its names.
namespace hashlamp::names {

// clang-format off
inline const NameSet deviceTypes{"CL_DEVICE_TYPE_", "", {
    {1U << 4, "CUSTOM"}, {1U << 3, "ACCELERATOR"}, {1U << 2, "GPU"}, {1U << 1, "CPU"}, {1U << 0, "DEFAULT"}}};
inline const NameSet floatFeatures{"CL_FP_", "", {
    {1U << 0, "DENORM"}, {1U << 1, "INF_NAN"}, {1U << 2, "ROUND_TO_NEAREST"}, {1U << 3, "ROUND_TO_ZERO"},
    {1U << 4, "ROUND_TO_INF"}, {1U << 5, "FMA"}, {1U << 6, "SOFT_FLOAT"},
    {1U << 7, "CORRECTLY_ROUNDED_DIVIDE_SQRT"}}};
// Correctly rounded division is defined for single precision alone.
inline const NameSet otherFloatFeatures{"CL_FP_", "", floatFeatures.entries, 1U << 7};
inline const NameSet floatAtomics{"CL_DEVICE_", "_EXT", {
    {1U << 0, "GLOBAL_FP_ATOMIC_LOAD_STORE"}, {1U << 1, "GLOBAL_FP_ATOMIC_ADD"},
    {1U << 2, "GLOBAL_FP_ATOMIC_MIN_MAX"}, {1U << 16, "LOCAL_FP_ATOMIC_LOAD_STORE"},
    {1U << 17, "LOCAL_FP_ATOMIC_ADD"}, {1U << 18, "LOCAL_FP_ATOMIC_MIN_MAX"}}};
inline const NameSet partitions{"CL_DEVICE_PARTITION_", "", {
    {0x1086, "EQUALLY"}, {0x1087, "BY_COUNTS"}, {0x1088, "BY_AFFINITY_DOMAIN"}, {0x4052, "BY_NAMES_INTEL"}}};
inline const NameSet fissionTypes{"CL_DEVICE_PARTITION_", "_EXT", {
    {0x4050, "EQUALLY"}, {0x4051, "BY_COUNTS"}, {0x4052, "BY_NAMES_INTEL"}, {0x4053, "BY_AFFINITY_DOMAIN"}}};
inline const NameSet affinityDomains{"CL_DEVICE_AFFINITY_DOMAIN_", "", {
    {1U << 0, "NUMA"}, {1U << 1, "L4_CACHE"}, {1U << 2, "L3_CACHE"}, {1U << 3, "L2_CACHE"},
    {1U << 4, "L1_CACHE"}, {1U << 5, "NEXT_PARTITIONABLE"}}};
inline const NameSet fissionDomains{"CL_AFFINITY_DOMAIN_", "_EXT", {
    {1, "L1_CACHE"}, {2, "L2_CACHE"}, {3, "L3_CACHE"}, {4, "L4_CACHE"}, {0x10, "NUMA"},
    {0x100, "NEXT_FISSIONABLE"}}};
inline const NameSet sharedVirtualMemory{"CL_DEVICE_SVM_", "", {
    {1U << 0, "COARSE_GRAIN_BUFFER"}, {1U << 1, "FINE_GRAIN_BUFFER"}, {1U << 2, "FINE_GRAIN_SYSTEM"},
    {1U << 3, "ATOMICS"}}};
inline const NameSet unifiedMemory{"CL_UNIFIED_SHARED_MEMORY_", "_INTEL", {
    {1U << 0, "ACCESS"}, {1U << 1, "ATOMIC_ACCESS"}, {1U << 2, "CONCURRENT_ACCESS"},
    {1U << 3, "CONCURRENT_ATOMIC_ACCESS"}}};
inline const NameSet atomics{"CL_DEVICE_ATOMIC_", "", {
    {1U << 0, "ORDER_RELAXED"}, {1U << 1, "ORDER_ACQ_REL"}, {1U << 2, "ORDER_SEQ_CST"},
    {1U << 3, "SCOPE_WORK_ITEM"}, {1U << 4, "SCOPE_WORK_GROUP"}, {1U << 5, "SCOPE_DEVICE"},
    {1U << 6, "SCOPE_ALL_DEVICES"}}};
inline const NameSet cacheTypes{"CL_", "", {
    {1, "READ_ONLY_CACHE"}, {2, "READ_WRITE_CACHE"}}};
inline const NameSet localMemoryTypes{"CL_", "", {
    {1, "LOCAL"}, {2, "GLOBAL"}}};
inline const NameSet queueFeatures{"CL_QUEUE_", "", {
    {1U << 0, "OUT_OF_ORDER_EXEC_MODE_ENABLE"}, {1U << 1, "PROFILING_ENABLE"}}};
inline const NameSet deviceEnqueue{"CL_DEVICE_QUEUE_", "", {
    {1U << 0, "SUPPORTED"}, {1U << 1, "REPLACEABLE_DEFAULT"}}};
inline const NameSet queueFamilyFeatures{"CL_QUEUE_CAPABILITY_", "_INTEL", {
    {1U << 0, "CREATE_SINGLE_QUEUE_EVENTS"}, {1U << 1, "CREATE_CROSS_QUEUE_EVENTS"},
    {1U << 2, "SINGLE_QUEUE_EVENT_WAIT_LIST"}, {1U << 3, "CROSS_QUEUE_EVENT_WAIT_LIST"},
    {1U << 8, "TRANSFER_BUFFER"}, {1U << 9, "TRANSFER_BUFFER_RECT"}, {1U << 10, "MAP_BUFFER"},
    {1U << 11, "FILL_BUFFER"}, {1U << 12, "TRANSFER_IMAGE"}, {1U << 13, "MAP_IMAGE"},
    {1U << 14, "FILL_IMAGE"}, {1U << 15, "TRANSFER_BUFFER_IMAGE"}, {1U << 16, "TRANSFER_IMAGE_BUFFER"},
    {1U << 24, "MARKER"}, {1U << 25, "BARRIER"}, {1U << 26, "KERNEL"}}};
inline const NameSet commandBuffers{"CL_COMMAND_BUFFER_CAPABILITY_", "_KHR", {
    {1U << 0, "KERNEL_PRINTF"}, {1U << 1, "DEVICE_SIDE_ENQUEUE"}, {1U << 2, "SIMULTANEOUS_USE"},
    {1U << 3, "OUT_OF_ORDER"}}};
inline const NameSet mutableDispatch{"CL_MUTABLE_DISPATCH_", "_KHR", {
    {1U << 0, "GLOBAL_OFFSET"}, {1U << 1, "GLOBAL_SIZE"}, {1U << 2, "LOCAL_SIZE"}, {1U << 3, "ARGUMENTS"},
    {1U << 4, "EXEC_INFO"}}};
inline const NameSet termination{"CL_DEVICE_TERMINATE_CAPABILITY_", "_KHR", {
    {1U << 0, "CONTEXT"}}};
inline const NameSet armTermination{"CL_DEVICE_CONTROLLED_TERMINATION_", "_ARM", {
    {1U << 0, "SUCCESS"}, {1U << 1, "FAILURE"}, {1U << 2, "QUERY"}}};
inline const NameSet armScheduling{"CL_DEVICE_SCHEDULING_", "_ARM", {
    {1U << 0, "KERNEL_BATCHING"}, {1U << 1, "WORKGROUP_BATCH_SIZE"},
    {1U << 2, "WORKGROUP_BATCH_SIZE_MODIFIER"}, {1U << 3, "DEFERRED_FLUSH"},
    {1U << 4, "REGISTER_ALLOCATION"}, {1U << 5, "WARP_THROTTLING"},
    {1U << 6, "COMPUTE_UNIT_BATCH_QUEUE_SIZE"}, {1U << 7, "COMPUTE_UNIT_LIMIT"}}};
inline const NameSet execution{"CL_EXEC_", "", {
    {1U << 0, "KERNEL"}, {1U << 1, "NATIVE_KERNEL"}}};
inline const NameSet intelFeatures{"CL_DEVICE_FEATURE_FLAG_", "_INTEL", {
    {1U << 0, "DP4A"}, {1U << 1, "DPAS"}}};
inline const NameSet memoryHandles{"CL_EXTERNAL_MEMORY_HANDLE_", "_KHR", {
    {0x2060, "OPAQUE_FD"}, {0x2061, "OPAQUE_WIN32"}, {0x2062, "OPAQUE_WIN32_KMT"},
    {0x2063, "D3D11_TEXTURE"}, {0x2064, "D3D11_TEXTURE_KMT"}, {0x2065, "D3D12_HEAP"},
    {0x2066, "D3D12_RESOURCE"}, {0x2067, "DMA_BUF"}}};
inline const NameSet semaphoreTypes{"CL_SEMAPHORE_TYPE_", "_KHR", {
    {1, "BINARY"}}};
inline const NameSet semaphoreHandles{"CL_SEMAPHORE_HANDLE_", "_KHR", {
    {0x2055, "OPAQUE_FD"}, {0x2056, "OPAQUE_WIN32"}, {0x2057, "OPAQUE_WIN32_KMT"}, {0x2058, "SYNC_FD"},
    {0x2059, "D3D12_FENCE"}}};
inline const NameSet interops{"CL_", "", {
    {0x2008, "GL_CONTEXT_KHR"}, {0x2009, "EGL_DISPLAY_KHR"}, {0x200A, "GLX_DISPLAY_KHR"},
    {0x200B, "WGL_HDC_KHR"}, {0x200C, "CGL_SHAREGROUP_KHR"}, {0x2025, "CONTEXT_ADAPTER_D3D9_KHR"},
    {0x2026, "CONTEXT_ADAPTER_D3D9EX_KHR"}, {0x2027, "CONTEXT_ADAPTER_DXVA_KHR"},
    {0x4014, "CONTEXT_D3D10_DEVICE_KHR"}, {0x401D, "CONTEXT_D3D11_DEVICE_KHR"},
    {0x4026, "CONTEXT_D3D9_DEVICE_INTEL"}, {0x4072, "CONTEXT_D3D9EX_DEVICE_INTEL"},
    {0x4073, "CONTEXT_DXVA_DEVICE_INTEL"}, {0x4097, "CONTEXT_VA_API_DISPLAY_INTEL"}}};
// clang-format on

} // namespace hashlamp::names
