// UNBUILT
#include "ui/devices/devices_page.h"

namespace hashlamp {

DevicesPage::DevicesPage(WindowContext& /*context*/, QWidget* parent)
    : Page(tr("Devices"), {}, Body::Scrolls, parent)
{
}

} // namespace hashlamp
