#pragma once

#include "ui/inspector/lesson_card.h"
#include "ui/inspector/specimen.h"

namespace hashlamp {

/// The climb from the coinbase to the merkle root, a step a row.
class MerkleCard : public LessonCard {
    Q_OBJECT
public:
    MerkleCard();

    void present(const Specimen& specimen);

private:
    Label* m_size;
};

} // namespace hashlamp
