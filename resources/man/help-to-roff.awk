# Turns the help that QCommandLineParser prints into roff. With commands=1, each help becomes a subsection.

function escaped(text) {
    gsub(/\\/, "\\\\e", text)
    gsub(/-/, "\\\\-", text)
    return "\\&" text
}

/^Usage: / {
    listing = 0
    if (commands) {
        sub(/^Usage: [^ ]+ /, "")
        print ".SS " escaped($0)
    }
    next
}
/^(Options|Arguments):$/ { listing = 1; next }
/^ *$/ { next }
!listing { if (commands) print escaped($0); next }

# A term starts in the third column, and two spaces part it from its description.
/^  [^ ]/ {
    term = substr($0, 3)
    description = ""
    if (match(term, /  +/)) {
        description = substr(term, RSTART + RLENGTH)
        term = substr(term, 1, RSTART - 1)
    }
    term = escaped(term)
    gsub(/</, "\\\\fI", term)
    gsub(/>/, "\\\\fB", term)
    printf ".TP\n\\fB%s\\fR\n%s\n", term, escaped(description)
    next
}

# The rest of a description that Qt wrapped.
{ sub(/^ +/, ""); print escaped($0) }
