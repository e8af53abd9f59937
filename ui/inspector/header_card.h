#pragma once

#include "ui/inspector/lesson_card.h"
#include "ui/inspector/specimen.h"

namespace hashlamp {

/// The 80 bytes, coloured by field, with what each field means and which way round it is stored.
class HeaderCard : public LessonCard {
    Q_OBJECT
public:
    HeaderCard();

    void present(const Specimen& specimen);

private:
    static std::vector<Row> fieldsOf(const Specimen& specimen);

    HexView* m_bytes;
};

} // namespace hashlamp
