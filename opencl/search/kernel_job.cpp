#include "opencl/search/kernel_job.h"

#include "core/bitcoin/sha256.h"
#include "opencl/search/variant.h"

#include <QtEndian>

namespace hashlamp {
namespace {

constexpr std::size_t scheduleWords = 16;
constexpr std::size_t midstateWords = 16;

} // namespace

std::size_t kernelJobBytes()
{
    return (scheduleWords + midstateWords * KernelVariant::maxVersions) * sizeof(std::uint32_t);
}

std::vector<std::uint32_t> prepareKernelJob(const Work& work)
{
    BlockHeader header = work.header;
    header.nonce = 0;
    const auto w = sha256::expandSchedule(sha256::secondBlock(header));
    std::vector<std::uint32_t> job{w[16],
                                   w[17],
                                   w[18],
                                   w[19],
                                   w[15] + sha256::smallSigma0(w[16]),
                                   w[16] + sha256::smallSigma0(w[17]),
                                   0xff00ff00};
    job.resize(scheduleWords);

    for (const std::uint32_t version : work.versions) {
        header.version = version;
        sha256::State state = sha256::midstate(header);
        job.insert(job.end(), state.begin(), state.end());
        for (std::size_t t = 0; t <= 3; ++t) {
            state = sha256::round(state, t, w[t]);
        }
        job.insert(job.end(), state.begin(), state.end());
    }
    return job;
}

std::uint32_t zeroMask(int zeroBits)
{
    return qbswap(static_cast<std::uint32_t>(0xffffffff00000000 >> zeroBits));
}

} // namespace hashlamp
