// UNBUILT
#include "ui/log/log_page.h"

namespace hashlamp {

LogPage::LogPage(WindowContext& /*context*/, QWidget* parent) : Page(tr("Log"), {}, Body::Scrolls, parent) {}

} // namespace hashlamp
