#pragma once

#include "core/work/pool_config.h"

#include <QDialog>

namespace hashlamp {

class ConnectionPanel;
class PoolForm;
struct WindowContext;

/// Adds a pool or a node or, given one with an id, edits it. It deletes itself when closed.
class PoolDialog : public QDialog {
    Q_OBJECT
public:
    PoolDialog(WindowContext& context, const PoolConfig& pool, QWidget* parent);

private:
    void save();

    WindowContext& m_context;
    PoolForm* m_form;
    ConnectionPanel* m_panel;
    bool m_awaitingSecrets = false;
};

} // namespace hashlamp
