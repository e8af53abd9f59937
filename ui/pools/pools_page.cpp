// UNBUILT
#include "ui/pools/pools_page.h"

namespace hashlamp {

PoolsPage::PoolsPage(WindowContext& /*context*/, QWidget* parent)
    : Page(tr("Pools"), {}, Body::Scrolls, parent)
{
}

} // namespace hashlamp
