// UNBUILT
#include "ui/settings/settings_page.h"

namespace hashlamp {

SettingsPage::SettingsPage(WindowContext& /*context*/, QWidget* parent)
    : Page(tr("Settings"), {}, Body::Scrolls, parent)
{
}

} // namespace hashlamp
