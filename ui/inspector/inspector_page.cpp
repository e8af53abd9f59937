// UNBUILT
#include "ui/inspector/inspector_page.h"

namespace hashlamp {

InspectorPage::InspectorPage(WindowContext& /*context*/, QWidget* parent)
    : Page(tr("Inspector"), {}, Body::Scrolls, parent)
{
}

} // namespace hashlamp
