#pragma once

#include <QWidget>

class QGridLayout;

namespace hashlamp {

/// Names on the left and their values on the right.
class FactList : public QWidget {
    Q_OBJECT
public:
    using Facts = QList<std::pair<QString, QString>>;

    explicit FactList(QWidget* parent = nullptr);

    void setFacts(const Facts& facts);

private:
    QGridLayout* m_grid;
};

} // namespace hashlamp
