#pragma once

#include "core/bitcoin/header.h"

#include <QJsonDocument>

#include <gtest/gtest.h>

#include <chrono>
#include <functional>
#include <random>

// So that GoogleTest shows text, not bytes.
void PrintTo(const QString& text, std::ostream* out);
void PrintTo(const QByteArray& bytes, std::ostream* out);

namespace hashlamp::test {

/// Runs the event loop until the condition holds. The limit only ends a failing test, so it is generous.
[[nodiscard]] bool eventually(const std::function<bool()>& condition,
                              std::chrono::milliseconds limit = std::chrono::seconds(120));

void runEventLoopFor(std::chrono::milliseconds duration);

/// Real headers, shares and logs live outside the project, in the folder that HASHLAMP_CORPUS names.
bool hasCorpus();
QByteArray corpusFile(const QString& name);
QJsonDocument corpusJson(const QString& name);

QByteArray randomBytes(std::mt19937& random, qsizetype count);
BlockHeader randomHeader(std::mt19937& random);

} // namespace hashlamp::test

#define SKIP_WITHOUT_CORPUS()                                                                                \
    if (!hashlamp::test::hasCorpus()) {                                                                      \
        GTEST_SKIP() << "HASHLAMP_CORPUS is not set";                                                        \
    }

/// Shows a string in an assertion's message.
std::ostream& operator<<(std::ostream& out, const QString& text);
