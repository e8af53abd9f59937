#pragma once

class QWidget;

namespace hashlamp {

class Profile;

QWidget* makeWindowCard(Profile& profile);
QWidget* makeGuardCard(Profile& profile);
QWidget* makeElectricityCard(Profile& profile);
QWidget* makeMonitoringCard(Profile& profile);

} // namespace hashlamp
