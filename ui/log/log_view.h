#pragma once

#include "ui/kit/card.h"
#include "ui/log/log_model.h"

class QLineEdit;
class QPlainTextEdit;
class QTreeView;

namespace hashlamp {

class EmptyState;

/// A filtered table of lines that keeps to the newest unless the user scrolls away.
class LogView : public Card {
    Q_OBJECT
public:
    LogView(const QString& name, const QString& adviceWhenEmpty, QWidget* parent = nullptr);

    /// Puts a control beside the filter.
    void addOption(QWidget* option);
    void setLeastSeverity(Severity least);

    template <typename Entry>
    void follow(const std::deque<Entry>& entries, quint64 added)
    {
        const bool following = isAtEnd();
        m_model.follow(entries, added);
        showLines(following);
    }

    /// The lines that pass the filter; with `chosenOnly`, those that are selected, if any are.
    QString text(bool chosenOnly) const;

private:
    void setUpTable(const QString& name);
    bool isAtEnd() const;
    void applyFilter();
    void showLines(bool scrollToEnd);
    void showChosenLine();

    LogModel m_model;
    LogFilter m_filter{m_model};
    Severity m_least = Severity::Info;
    QString m_adviceWhenEmpty;
    QHBoxLayout* m_options;
    QLineEdit* m_query;
    QTreeView* m_table;
    EmptyState* m_empty;
    QPlainTextEdit* m_detail;
};

} // namespace hashlamp
