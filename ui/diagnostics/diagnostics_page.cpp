#include "ui/diagnostics/diagnostics_page.h"

#include "ui/diagnostics/checkup.h"
#include "ui/diagnostics/checkup_view.h"
#include "ui/diagnostics/explain_view.h"
#include "ui/diagnostics/report_view.h"
#include "ui/kit/buttons.h"
#include "ui/session/window_context.h"

#include <QVBoxLayout>

namespace hashlamp {

DiagnosticsPage::DiagnosticsPage(WindowContext& context, QWidget* parent)
    : Page(tr("Diagnostics"), tr("What is wrong with OpenCL, and what to do."), Body::Scrolls, parent)
{
    const Backends& backends = context.catalog.backends();
    auto* checkup = new Checkup(backends, this);
    const QWidgetList views{new CheckupView(context, *checkup), new ExplainView(backends),
                            new ReportView(context, *checkup)};
    for (QWidget* view : views) {
        body()->addWidget(view, 1);
    }

    // A QStackedWidget would be as tall as its tallest view, and so make the others scroll.
    auto* chooser =
        new SegmentedControl(tr("View"), {tr("This computer"), tr("Explain a log"), tr("Support report")});
    const auto choose = [views, chooser](int chosen) {
        chooser->setCurrent(chosen);
        for (int index = 0; index < views.size(); ++index) {
            views[index]->setVisible(index == chosen);
        }
    };
    choose(0);
    connect(chooser, &SegmentedControl::chosen, this, choose);
    addToHeader(chooser);

    // Another page sends the user here to see a device's trouble.
    connect(&context.navigator, &Navigator::pageRequested, this, [choose](PageId page) {
        if (page == PageId::Diagnostics) {
            choose(0);
        }
    });
}

} // namespace hashlamp
