// UNBUILT
#include "ui/diagnostics/diagnostics_page.h"

namespace hashlamp {

DiagnosticsPage::DiagnosticsPage(WindowContext& /*context*/, QWidget* parent)
    : Page(tr("Diagnostics"), {}, Body::Scrolls, parent)
{
}

} // namespace hashlamp
