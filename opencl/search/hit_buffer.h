#pragma once

#include <cstdint>
#include <vector>

namespace hashlamp {

/// The host's copy of the buffer that a kernel reports hits in, in either format of kernels/hits.
class HitBuffer {
public:
    static constexpr std::uint32_t listCapacity = 2047;
    static constexpr std::uint32_t flagSlots = 128;

    struct Contents {
        std::vector<std::uint32_t> numbers; ///< Rising, each once.
        std::uint32_t count = 0;            ///< At least this many hits were reported.
        bool complete = true;               ///< Otherwise the range has to be searched again in pieces.
    };

    explicit HitBuffer(bool atomics);

    void* data() { return m_words.data(); }
    std::size_t byteCount() const { return m_words.size() * sizeof(std::uint32_t); }

    /// The most hashes that a launch can have, and still be likely to fit its hits in.
    std::uint64_t hashesThatFit(int zeroBits) const;

    Contents contents() const;

private:
    Contents listContents() const;
    Contents flagContents() const;

    bool m_atomics;
    std::vector<std::uint32_t> m_words;
};

} // namespace hashlamp
