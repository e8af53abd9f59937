#pragma once

#include <QString>

#include <utility>
#include <variant>

namespace hashlamp {

/// A failure in words fit to show the user: what is wrong and, where known, what to try.
struct Error {
    QString message;
};

/// A value, or the reason why there is none. Stands in for C++23's std::expected.
template <typename Value, typename Failure = Error>
class [[nodiscard]] Result {
public:
    Result(Value value) : m_content(std::in_place_index<0>, std::move(value)) {}
    Result(Failure failure) : m_content(std::in_place_index<1>, std::move(failure)) {}

    explicit operator bool() const { return m_content.index() == 0; }
    Value& operator*() { return std::get<0>(m_content); }
    const Value& operator*() const { return std::get<0>(m_content); }
    Value* operator->() { return &**this; }
    const Value* operator->() const { return &**this; }
    const Failure& error() const { return std::get<1>(m_content); }

private:
    std::variant<Value, Failure> m_content;
};

} // namespace hashlamp
