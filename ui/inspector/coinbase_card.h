#pragma once

#include "ui/inspector/lesson_card.h"
#include "ui/inspector/specimen.h"

namespace hashlamp {

/// The coinbase's bytes around the extranonce, what it says, and whom it pays.
class CoinbaseCard : public LessonCard {
    Q_OBJECT
public:
    CoinbaseCard();

    void present(const Specimen& specimen);

private:
    static std::vector<Row> rowsForScript(const Specimen& specimen, const Transaction& coinbase);
    static Row rowForOutput(const Specimen& specimen, const TransactionOutput& output);

    HexView* m_bytes;
    Label* m_verdict;
};

} // namespace hashlamp
