// Templates for the ops of gpu, spirv and llvm that have patterns.
#include "hunt/programs/sketch.h"

// $A is the type of a buffer on the device, like the subject. $1 has its dynamic sizes.
static bool plan_device_buffer(Sketch *sketch, Step *step) {
  step->shapes[0] = shape_as(&step->subject->shape, MEMREF);
  step->texts[1] = dynamic_sizes(sketch, &step->shapes[0]);
  return plan_dim(sketch, step);
}

const Template gpu_templates[] = {
    {MEMREF, plan_device_buffer, "%far$n = gpu.alloc($1) : $A\n$=memref.dim %far$n, $0 : $A"},
    {MEMREF, plan_cast, "$=memref.cast $s : $S to $R\ngpu.memset $r, $e : $R, $E"},
    {MEMREF, plan_cast, "$=memref.cast $s : $S to $R\ngpu.memcpy $r, $s : $R, $S"},
    {MEMREF, NULL,
     "%ready$n = gpu.wait async\n%set$n = gpu.memset async [%ready$n] $s, $e : $S, $E\n"
     "%done$n = gpu.wait async [%set$n]\ngpu.wait [%ready$n, %done$n]"},
    {MEMREF, plan_store,
     "%one$n = arith.constant 1 : index\n"
     "gpu.launch blocks(%bx, %by, %bz) in (%gx = %one$n, %gy = %one$n, %gz = %one$n) "
     "threads(%tx, %ty, %tz) in (%sx = %one$n, %sy = %one$n, %sz = %one$n) {\n"
     "%first = arith.cmpi eq, %tx, %by : index\ngpu.barrier\ngpu.barrier\n"
     "scf.if %first {\nmemref.store $e, $s[$0] : $S\n}\ngpu.terminator\n}"},
    {0},
};

// $0 and $1 are two members of a pair.
static bool plan_members(Sketch *sketch, Step *step) {
  step->texts[0] = ONE_OF("0", "1");
  step->texts[1] = ONE_OF("0", "1");
  return true;
}

// $2 is an op that gives a pair, of the constants $3 and $4.
static bool plan_constant_pair(Sketch *sketch, Step *step) {
  step->texts[2] = ONE_OF("IAddCarry", "ISubBorrow", "SMulExtended", "UMulExtended");
  step->texts[3] = literal_text(sketch, &step->subject->shape);
  step->texts[4] = literal_text(sketch, &step->subject->shape);
  return *sketch->element == 'i' && plan_members(sketch, step);
}

// spirv has no float of 8 bits.
static bool plan_same_width(Sketch *sketch, Step *step) {
  return strcmp(sketch->element, "i8") != 0 && plan_bitcast(sketch, step);
}

#define CELL "!spirv.ptr<$E, Function>"
#define ROW "!spirv.ptr<!spirv.array<2 x $E>, Function>"
#define TABLE "!spirv.ptr<!spirv.array<2 x !spirv.array<2 x $E>>, Function>"

const Template spirv_templates[] = {
    {SCALAR, plan_members,
     "%pair$n = spirv.CompositeConstruct $s, $e : ($E, $E) -> vector<2x$E>\n"
     "%new$n = spirv.CompositeInsert $e, %pair$n[$0 : i32] : $E into vector<2x$E>\n"
     "$=spirv.CompositeExtract %new$n[$1 : i32] : vector<2x$E>"},
    {SCALAR, plan_constant_pair,
     "%x$n = spirv.Constant $3 : $E\n%y$n = spirv.Constant $4 : $E\n"
     "%pair$n = spirv.$2 %x$n, %y$n : !spirv.struct<($E, $E)>\n"
     "$=spirv.CompositeExtract %pair$n[$0 : i32] : !spirv.struct<($E, $E)>"},
    {SCALAR, plan_same_width, "%bits$n = spirv.Bitcast $s : $S to $0\n$=spirv.Bitcast %bits$n : $0 to $S"},
    {SCALAR, plan_members,
     "%table$n = spirv.Variable : " TABLE "\n%i$n = spirv.Constant $0 : i32\n%j$n = spirv.Constant $1 : i32\n"
     "%row$n = spirv.AccessChain %table$n[%i$n] : " TABLE ", i32 -> " ROW "\n"
     "%cell$n = spirv.AccessChain %row$n[%j$n] : " ROW ", i32 -> " CELL "\n"
     "spirv.Store \"Function\" %cell$n, $s : $E\n$=spirv.Load \"Function\" %cell$n : $E"},
    {SCALAR, NULL,
     "%cell$n = spirv.Variable : " CELL "\nspirv.mlir.selection {\nspirv.BranchConditional $?, ^then, ^else\n"
     "^then:\nspirv.Store \"Function\" %cell$n, $s : $E\nspirv.Branch ^merge\n"
     "^else:\nspirv.Store \"Function\" %cell$n, $e : $E\nspirv.Branch ^merge\n^merge:\nspirv.mlir.merge\n}\n"
     "$=spirv.Load \"Function\" %cell$n : $E"},
    {0},
};

#define PAIR "!llvm.array<2 x $E>"
#define PAIRS "!llvm.array<2 x array<2 x $E>>"

const Template llvm_templates[] = {
    {SCALAR, plan_members,
     "%none$n = llvm.mlir.zero : " PAIR "\n%pair$n = llvm.insertvalue $s, %none$n[$0] : " PAIR "\n"
     "$=llvm.extractvalue %pair$n[$1] : " PAIR},
    {SCALAR, plan_members,
     "%none$n = llvm.mlir.zero : " PAIRS "\n%all$n = llvm.insertvalue $s, %none$n[0, $0] : " PAIRS "\n"
     "%pair$n = llvm.extractvalue %all$n[0] : " PAIRS "\n$=llvm.extractvalue %pair$n[$1] : " PAIR},
    {SCALAR, NULL,
     "%lane$n = vector.broadcast $s : $E to vector<1x$E>\n%same$n = llvm.bitcast %lane$n : vector<1x$E> to vector<1x$E>\n"
     "%first$n = llvm.shufflevector %same$n, %lane$n [0] : vector<1x$E>\n$=vector.extract %first$n[0] : $E from vector<1x$E>"},
    {SCALAR, NULL,
     "%null$n = llvm.mlir.zero : !llvm.ptr\n%step$n = llvm.mlir.constant(1 : i64) : i64\n"
     "%next$n = llvm.getelementptr %null$n[%step$n] : (!llvm.ptr, i64) -> !llvm.ptr, $E\n"
     "%same$n = llvm.icmp \"eq\" %next$n, %next$n : !llvm.ptr\n$=arith.select %same$n, $s, $e : $E"},
    {0},
};
