// UNBUILT
#include "ui/dashboard/dashboard_page.h"

namespace hashlamp {

DashboardPage::DashboardPage(WindowContext& /*context*/, QWidget* parent)
    : Page(tr("Dashboard"), {}, Body::Scrolls, parent)
{
}

} // namespace hashlamp
