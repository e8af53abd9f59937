#include "ui/kit/prompts.h"

#include "core/settings/user_files.h"

#include <QFileDialog>
#include <QMessageBox>
#include <QPushButton>
#include <QStandardPaths>

namespace hashlamp {
namespace {

QMessageBox* makeMessageBox(QWidget* parent, QMessageBox::Icon icon, const QString& text,
                            const QString& detail)
{
    auto* box = new QMessageBox(icon, "Hashlamp", {}, QMessageBox::NoButton, parent);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->setTextFormat(Qt::PlainText);
    // The informative text ignores the text format, so both parts go in the main one.
    box->setText(text + "\n\n" + detail);
    return box;
}

QFileDialog* makeFileDialog(QWidget* parent, const QString& title,
                            const std::function<void(const QString&)>& chosen)
{
    auto* dialog =
        new QFileDialog(parent, title, QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    QObject::connect(dialog, &QFileDialog::fileSelected, parent, chosen);
    return dialog;
}

} // namespace

void confirm(QWidget* parent, const QString& question, const QString& detail, const QString& actionText,
             const std::function<void()>& action)
{
    QMessageBox* box = makeMessageBox(parent, QMessageBox::Question, question, detail);
    QObject::connect(box->addButton(actionText, QMessageBox::AcceptRole), &QPushButton::clicked, parent,
                     action);
    box->setDefaultButton(box->addButton(QMessageBox::Cancel));
    box->open();
}

void showError(QWidget* parent, const QString& what, const QString& detail)
{
    makeMessageBox(parent, QMessageBox::Warning, what, detail)->open();
}

void chooseFileToOpen(QWidget* parent, const QString& title, const QString& filter,
                      const std::function<void(const QString& path)>& chosen)
{
    QFileDialog* dialog = makeFileDialog(parent, title, chosen);
    dialog->setFileMode(QFileDialog::ExistingFile);
    dialog->setNameFilter(filter);
    dialog->open();
}

void chooseFileToSave(QWidget* parent, const QString& title, const QString& suggestedName,
                      const std::function<void(const QString& path)>& chosen)
{
    QFileDialog* dialog = makeFileDialog(parent, title, chosen);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix(QFileInfo(suggestedName).suffix());
    dialog->selectFile(suggestedName);
    dialog->open();
}

void saveFileAs(QWidget* parent, const QString& title, const QString& suggestedName,
                const QByteArray& content)
{
    chooseFileToSave(parent, title, suggestedName, [=](const QString& path) {
        if (const auto failure = replaceFile(path, content)) {
            showError(parent, QObject::tr("%1 could not be saved.").arg(QDir::toNativeSeparators(path)),
                      QObject::tr("%1. Try another folder.").arg(failure->message));
        }
    });
}

} // namespace hashlamp
