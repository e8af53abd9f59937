#include "core/bitcoin/script.h"
#include "core/bitcoin/transaction.h"
#include "tests/support/testing.h"

namespace hashlamp {
namespace {

Transaction randomTransaction(std::mt19937& random)
{
    Transaction transaction{.version = static_cast<std::uint32_t>(random()),
                            .lockTime = static_cast<std::uint32_t>(random())};
    transaction.inputs.resize(1 + random() % 3);
    for (TransactionInput& input : transaction.inputs) {
        input.previousTransaction = toHash(test::randomBytes(random, 32));
        input.script = test::randomBytes(random, random() % 300);
        input.witness.resize(random() % 3, test::randomBytes(random, random() % 80));
    }
    transaction.outputs.resize(1 + random() % 3);
    for (TransactionOutput& output : transaction.outputs) {
        output = {static_cast<std::int64_t>(random()), test::randomBytes(random, random() % 40)};
    }
    return transaction;
}

TEST(Transaction, SurvivesTheRoundTripAndNoPartOfItParses)
{
    std::mt19937 random(3);
    for (int round = 0; round < 50; ++round) {
        const Transaction transaction = randomTransaction(random);
        const QByteArray bytes = transaction.toBytes();
        const auto read = Transaction::parse(bytes);
        ASSERT_TRUE(read);
        EXPECT_EQ(*read, transaction);
        EXPECT_EQ(read->id() == sha256d(bytes), !transaction.hasWitness());
        EXPECT_FALSE(Transaction::parse(bytes.first(random() % bytes.size())));
        EXPECT_FALSE(Transaction::parse(bytes + 'x'));
    }
}

TEST(Transaction, RefusesLyingCountsAndImpossibleAmounts)
{
    EXPECT_EQ(Transaction::parse(QByteArray::fromHex("01000000ffffffffffffffffff")).error().message,
              "ends too early");
    for (const std::int64_t amount : {std::int64_t{-1}, mostSatoshis}) {
        const Transaction transaction{.inputs = {{}}, .outputs = {{1, "a"}, {amount, "b"}}};
        EXPECT_EQ(Transaction::parse(transaction.toBytes()).error().message, "pays an impossible amount");
    }
}

TEST(Transaction, CompactSizeChangesFormAtItsBounds)
{
    EXPECT_EQ(compactSize(252).toHex(), "fc");
    EXPECT_EQ(compactSize(253).toHex(), "fdfd00");
    EXPECT_EQ(compactSize(0x10000).toHex(), "fe00000100");
    EXPECT_EQ(compactSize(0x100000000).toHex(), "ff0000000001000000");
}

TEST(Transaction, AmountsAreShownExactly)
{
    EXPECT_EQ(formatBitcoin(312'500'000), "3.125 BTC");
    EXPECT_EQ(formatBitcoin(5'000'000'000), "50 BTC");
    EXPECT_EQ(formatBitcoin(1), "0.00000001 BTC");
    EXPECT_EQ(formatBitcoin(0), "0 BTC");
}

TEST(Script, HeightsArePushedInTheShortestForm)
{
    const std::vector<std::pair<std::uint32_t, QByteArray>> cases{
        {0, "00"},     {1, "51"},       {16, "60"},          {17, "0111"},
        {127, "017f"}, {128, "028000"}, {32768, "03008000"}, {900'001, "03a1bb0d"}};
    for (const auto& [height, hex] : cases) {
        EXPECT_EQ(pushNumber(height).toHex(), hex);
        EXPECT_EQ(leadingNumber(pushNumber(height) + "rest"), height);
    }
    EXPECT_EQ(leadingNumber("\x01\x05"), 5U);
    EXPECT_FALSE(leadingNumber("\x03\x01"));
    EXPECT_FALSE(leadingNumber("\x01\x81"));
}

TEST(Script, KindsAreToldApart)
{
    const QByteArray hash(32, 9);
    EXPECT_EQ(scriptKind(witnessScript(1, hash)), ScriptKind::Taproot);
    EXPECT_EQ(scriptKind(witnessScript(1, hash.first(20))), ScriptKind::FutureWitness);
    EXPECT_EQ(scriptKind(witnessScript(0, hash.first(21))), ScriptKind::Other);
    EXPECT_EQ(scriptKind(QByteArray::fromHex("6a24aa21a9ed") + hash), ScriptKind::WitnessCommitment);
    EXPECT_EQ(scriptKind("\x6a"), ScriptKind::Data);
    EXPECT_EQ(scriptKind("\x21\x02" + hash + "\xac"), ScriptKind::PublicKey);
    EXPECT_EQ(scriptKind({}), ScriptKind::Other);
}

} // namespace
} // namespace hashlamp
