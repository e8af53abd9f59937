#pragma once

#include "ui/inspector/hex_view.h"
#include "ui/kit/card.h"

class QGridLayout;

namespace hashlamp {

/// One step of the Inspector: a title, a few sentences, and rows that name, show and explain a value.
class LessonCard : public Card {
    Q_OBJECT
public:
    LessonCard(const QString& title, const QString& introduction);

protected:
    struct Row {
        HexSpan name;
        QString value;
        QString explanation;
    };

    /// Puts the table here, below what body() holds so far.
    void placeRows();

    /// Keeps the widgets that it can, so that a new job does not move the page under the reader.
    void showRows(const std::vector<Row>& rows);

private:
    struct RowWidgets {
        HexView* name;
        Label* value;
        Label* explanation;
    };

    void addRowWidgets();

    QGridLayout* m_grid;
    std::vector<RowWidgets> m_rows;
};

} // namespace hashlamp
