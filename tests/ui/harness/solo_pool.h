#pragma once

#include "tests/support/fake_pool.h"

namespace hashlamp::test {

/// BIP 173's example, whose key everybody knows.
inline constexpr auto exampleAddress = "bc1qw508d6qejxtdg4y5r3zarvary0c5xw7kv8f3t4";

/// A pool with mainnet's difficulty, whose job for block 900000 pays 98% of 3.125 BTC to one address.
class SoloPool : public FakePool {
public:
    explicit SoloPool(const QString& payee = exampleAddress);
};

} // namespace hashlamp::test
