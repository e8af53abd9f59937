#include "tests/ui/harness/solo_pool.h"

#include "core/bitcoin/address.h"
#include "core/bitcoin/transaction.h"

namespace hashlamp::test {

SoloPool::SoloPool(const QString& payee)
{
    const QByteArray extranonces(8, '\x5a');
    const Transaction coinbase{.inputs = {{.script = pushNumber(900'000) + extranonces}},
                               .outputs = {{306'250'000, Address::parse(payee)->script},
                                           {6'250'000, publicKeyHashScript(QByteArray(20, '\x11'))}}};
    const QByteArray bytes = coinbase.toBytes();
    const qsizetype gap = bytes.indexOf(extranonces);
    Job paying = job("1", true);
    paying.coinbase =
        CoinbaseTemplate{.prefix = bytes.left(gap), .suffix = bytes.mid(gap + extranonces.size())};

    on("mining.authorize", [this, paying](const stratum::Message& request) {
        reply(request, R"("result":true,"error":null)");
        notify("mining.set_difficulty", "[0.0002]");
        sendJob(paying);
    });
}

} // namespace hashlamp::test
