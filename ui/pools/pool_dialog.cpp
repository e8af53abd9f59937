#include "ui/pools/pool_dialog.h"

#include "ui/kit/buttons.h"
#include "ui/kit/label.h"
#include "ui/kit/page.h"
#include "ui/pools/connection_panel.h"
#include "ui/pools/pool_form.h"
#include "ui/session/window_context.h"

#include <QScrollArea>

namespace hashlamp {

PoolDialog::PoolDialog(WindowContext& context, const PoolConfig& pool, QWidget* parent)
    : QDialog(parent), m_context(context), m_form(new PoolForm),
      m_panel(new ConnectionPanel(context.makeSource)), m_awaitingSecrets(!pool.id.isEmpty())
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(pool.id.isEmpty() ? tr("Add a pool") : tr("Edit the pool"));
    m_form->load(pool);

    auto* kind = new SegmentedControl(tr("Kind of server"), {tr("A pool"), tr("My own node")});
    kind->setCurrent(static_cast<int>(m_form->kind()));
    auto* header = new QHBoxLayout;
    header->addWidget(new Label(windowTitle(), Label::Role::Title), 1);
    header->addWidget(kind);

    auto* save = new PrimaryButton(tr("Save"), [this] { this->save(); });
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(makeButton(tr("Test connection"), [this] { m_panel->test(m_form->access()); }));
    buttons->addStretch();
    buttons->addWidget(makeButton(tr("Cancel"), [this] { reject(); }));
    buttons->addWidget(save);

    auto* fields = new QVBoxLayout;
    fields->setContentsMargins({});
    fields->addWidget(m_form);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(20, 16, 20, 16);
    layout->setSpacing(10);
    layout->addLayout(header);
    layout->addWidget(makeScrollArea(fields), 1);
    layout->addWidget(m_panel);
    layout->addLayout(buttons);
    save->setDefault(true);
    m_form->setFocus();
    resize(660, 540);

    connect(kind, &SegmentedControl::chosen, this,
            [this](int index) { m_form->setKind(static_cast<PoolForm::Kind>(index)); });
    connect(m_form, &PoolForm::edited, m_panel, &ConnectionPanel::clear);
    connect(m_panel, &ConnectionPanel::certificateTrusted, this, [this](const QString& fingerprint) {
        m_form->pinCertificate(fingerprint);
        m_panel->test(m_form->access());
    });
    if (m_awaitingSecrets) {
        context.profile.loadSecrets(pool.id, this, [this](const PoolSecrets& secrets) {
            m_awaitingSecrets = false;
            m_form->offerSecrets(secrets);
        });
    }
}

void PoolDialog::save()
{
    const auto access = m_form->access();
    if (!access) {
        return m_panel->showMessage(Tone::Bad, access.error().message);
    }
    // Fields that are empty only because the keychain is slow must not clear what it holds.
    const bool keepSecrets = m_awaitingSecrets && access->secrets == PoolSecrets{};
    m_context.profile.savePool(access->config, keepSecrets ? std::nullopt : std::optional(access->secrets));
    accept();
}

} // namespace hashlamp
