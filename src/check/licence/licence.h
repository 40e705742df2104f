// Decides whether a difference between two functions is one that fast-math flags or an inexact library function allow.
#pragma once
#include "check/question.h"

// `answer` is refuted on entry. It becomes licensed, with its licences, if the smallest expressions that differ each
// have a ground and all else refines exactly. If not, it stays refuted, and its note may say what was lacking.
void seek_licence(Arena *arena, OpRef before, OpRef after, RunMode mode, const Effort *effort, Answer *answer);
