#pragma once

#include "ui/kit/card.h"

class QPlainTextEdit;

namespace hashlamp {

/// A finding as a card: the cause, what to try, and the evidence. Add buttons to body().
class FindingView : public Card {
    Q_OBJECT
public:
    explicit FindingView(const Finding& finding, QWidget* parent = nullptr);
};

/// A read-only box of fixed-width text, for logs and the like.
QPlainTextEdit* makeCodeView(const QString& name, const QString& text = {});

} // namespace hashlamp
