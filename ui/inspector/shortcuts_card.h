#pragma once

#include "ui/inspector/lesson_card.h"
#include "ui/inspector/specimen.h"

namespace hashlamp {

/// The midstate and the other terms that are worked out once and not for each nonce, and why they can be.
class ShortcutsCard : public LessonCard {
    Q_OBJECT
public:
    ShortcutsCard();

    void present(const Specimen& specimen);

private:
    HexView* m_blocks;
};

} // namespace hashlamp
