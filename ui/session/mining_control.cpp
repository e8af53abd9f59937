#include "ui/session/mining_control.h"

#include "core/engine/status_text.h"

#include <algorithm>

namespace hashlamp {

MiningControl::MiningControl(Profile& profile, Miner& miner, QObject* parent)
    : QObject(parent), m_profile(profile), m_miner(miner)
{
    m_miner.configure(m_profile.settings());
    connect(&profile, &Profile::changed, this, [this] { m_miner.configure(m_profile.settings()); });
    connect(&profile, &Profile::poolsChanged, this, [this] {
        if (m_mode == Mode::Pools) {
            hasEnabledPool() ? applyPools() : stop();
        }
    });
}

void MiningControl::start()
{
    enter(hasEnabledPool() ? Mode::Pools : Mode::Practice);
}

void MiningControl::startPractice()
{
    enter(Mode::Practice);
}

void MiningControl::stop()
{
    enter(Mode::Stopped);
}

void MiningControl::toggle()
{
    isActive() ? stop() : start();
}

bool MiningControl::hasEnabledPool() const
{
    const auto& pools = m_profile.settings().pools;
    return std::any_of(pools.begin(), pools.end(), [](const PoolConfig& pool) { return pool.enabled; });
}

QString MiningControl::status() const
{
    if (!isActive()) {
        return statusText({});
    }
    if (!m_miner.isRunning()) {
        return tr("Waiting for the keychain");
    }
    return m_miner.snapshot().running ? statusText(m_miner.snapshot()) : tr("Starting");
}

void MiningControl::enter(Mode mode)
{
    if (mode == m_mode) {
        return;
    }
    m_pendingPools.reset();
    // Also between practice and real pools, so that practice shares are never counted with real ones.
    if (std::exchange(m_mode, mode) != Mode::Stopped) {
        m_miner.stop();
    }
    if (mode == Mode::Practice) {
        m_miner.start({{.config = practicePool()}});
    } else if (mode == Mode::Pools) {
        applyPools();
    }
    emit changed();
}

void MiningControl::applyPools()
{
    m_pendingPools = std::make_unique<QObject>();
    m_profile.loadEnabledPools(m_pendingPools.get(),
                               [this](const std::vector<PoolAccess>& pools) { m_miner.start(pools); });
}

} // namespace hashlamp
