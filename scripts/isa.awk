# Reads clang's assembly for an AMD GPU, and prints three counts: the kernel's instructions, those at the loop depth
# that has the most, which is the hashing, and the vector registers.
#
# On VLIW chips an instruction is a group, whose last slot is starred. Their control flow comes first and names the
# clauses that follow it. On the others only vector ALU instructions count, and comments give each block's depth.

BEGIN { depth = 0 }

vliw && /LOOP_START/ { ++depth }
vliw && /END_LOOP/ { --depth }
vliw && $1 ~ /^ALU/ && $3 ~ /^@/ { clause_depth[substr($3, 2) + 0] = depth }
vliw && /^\tALU clause starting at/ { depth = clause_depth[$5 + 0] }
vliw && / \* / { ++at_depth[depth] }
vliw && match($0, / T[0-9]+\.[XYZW]/) {
    used = substr($0, RSTART + 2) + 1
    registers = used > registers ? used : registers
}

!vliw && /^(\.LBB|BB|; %bb)/ { depth = 0 }
!vliw && /(in Loop: |This (Inner )?Loop Header: ).*Depth=/ { depth = substr($0, index($0, "Depth=") + 6) + 0 }
!vliw && /^\tv_/ { ++at_depth[depth] }
!vliw && /; NumVgprs:/ { registers = $3 }

END {
    for (each in at_depth) {
        whole += at_depth[each]
        hot = at_depth[each] > hot ? at_depth[each] : hot
    }
    print whole, hot, registers
}
