//go:build !purego

// The passes of pass.go with AVX2, in which a word is one register.

#include "go_asm.h"
#include "textflag.h"

#define CELLS   DI
#define CHECKS  SI
#define NEXT    R8  // in the active list
#define END     R9
#define KEPT    R10 // where the next tile that stays goes
#define OWN     R11 // the tile's cell
#define CELL_A  R12 // its partners, by way
#define CELL_B  R13
#define CELL_D  BX
#define QUAD    CX

#define GONE(cell) (CELLS)(cell*8)
#define FREE(cell) (const_freeAt*8)(CELLS)(cell*8)
#define WAY(way)   ((const_waysAt+way*const_parts)*8)(CELLS)(QUAD*8)
#define MARKED     (const_markedAt*8)(CELLS)(QUAD*8)

#define RUNNING Y15
#define MOVING  Y14
#define FOUND   Y13

// BEGIN takes the sweep in AX, and the list's length in END.
#define BEGIN \
	LEAQ    (NEXT)(END*4), END;        \
	MOVQ    NEXT, KEPT;                \
	VMOVDQU sweep_running(AX), RUNNING; \
	VPXOR   MOVING, MOVING, MOVING;    \
	VPXOR   FOUND, FOUND, FOUND

// VISIT takes the next tile, finds its cells, and leaves in Y0 the lanes in which it is free.
#define VISIT \
	MOVL    (NEXT), AX;              \
	ADDQ    $4, NEXT;                \
	MOVL    AX, (KEPT);              \
	IMULQ   $check__size, AX;        \
	ADDQ    CHECKS, AX;              \
	MOVL    (check_left+0)(AX), BX;  \
	MOVL    (check_left+4)(AX), CX;  \
	VMOVDQU GONE(BX), Y0;            \
	VPAND   GONE(CX), Y0, Y0;        \
	MOVL    (check_right+0)(AX), BX; \
	MOVL    (check_right+4)(AX), CX; \
	VMOVDQU GONE(BX), Y1;            \
	VPAND   GONE(CX), Y1, Y1;        \
	VPOR    Y1, Y0, Y0;              \
	MOVL    (check_above+0)(AX), BX; \
	MOVL    (check_above+4)(AX), CX; \
	VMOVDQU GONE(BX), Y1;            \
	VPAND   GONE(CX), Y1, Y1;        \
	MOVL    (check_above+8)(AX), BX; \
	MOVL    (check_above+12)(AX), CX; \
	VPAND   GONE(BX), Y1, Y1;        \
	VPAND   GONE(CX), Y1, Y1;        \
	VPAND   Y1, Y0, Y0;              \
	MOVL    check_cell(AX), OWN;     \
	MOVQ    OWN, CELL_A;             \
	XORQ    $4, CELL_A;              \
	MOVQ    OWN, CELL_B;             \
	XORQ    $8, CELL_B;              \
	MOVQ    OWN, CELL_D;             \
	XORQ    $12, CELL_D;             \
	MOVQ    OWN, QUAD;               \
	ANDQ    $~const_slotBits, QUAD

#define LIFT(lanes, cell) \
	VPOR    GONE(cell), lanes, Y12; \
	VMOVDQU Y12, GONE(cell)

// KEEP_UNLESS keeps the tile in the list unless it is done in every running lane.
#define KEEP_UNLESS(done) \
	LEAQ    4(KEPT), AX;   \
	VPTEST  RUNNING, done; \
	CMOVQCC AX, KEPT

// FINISH takes the sweep in AX and the list in NEXT, and leaves the number kept in KEPT.
#define FINISH \
	VMOVDQU MOVING, sweep_moving(AX); \
	VMOVDQU FOUND, sweep_found(AX);   \
	SUBQ    NEXT, KEPT;               \
	SHRQ    $2, KEPT;                 \
	VZEROUPPER

TEXT ·vectorScanPass(SB), NOSPLIT, $0-88
	MOVQ cells_base+0(FP), CELLS
	MOVQ checks_base+24(FP), CHECKS
	MOVQ active_base+48(FP), NEXT
	MOVQ active_len+56(FP), END
	MOVQ s+72(FP), AX
	BEGIN
	JMP  more

tile:
	VISIT
	VPXOR   FREE(OWN), Y0, Y1
	VPOR    Y1, MOVING, MOVING
	VMOVDQU Y0, FREE(OWN)
	VPAND   FREE(CELL_A), Y0, Y1
	VPAND   FREE(CELL_B), Y0, Y2
	VPAND   FREE(CELL_D), Y0, Y3

	// A tester has passed when all four are free.
	VPAND MARKED, Y1, Y4
	VPAND Y2, Y4, Y4
	VPAND Y3, Y4, Y4
	VPOR  Y4, FOUND, FOUND

	VPAND WAY(0), Y1, Y1
	VPAND WAY(1), Y2, Y2
	VPAND WAY(2), Y3, Y3
	LIFT(Y1, CELL_A)
	LIFT(Y2, CELL_B)
	LIFT(Y3, CELL_D)
	VPOR  Y2, Y1, Y1
	VPOR  Y3, Y1, Y1
	LIFT(Y1, OWN)
	KEEP_UNLESS(Y0)

more:
	CMPQ NEXT, END
	JB   tile
	MOVQ s+72(FP), AX
	MOVQ active_base+48(FP), NEXT
	FINISH
	MOVQ KEPT, kept+80(FP)
	RET

#define CHANCES DX
#define READY   Y0
#define RISKY   Y7
#define TAKEN   Y8
#define WAS     Y9

// CHOOSE turns the lanes in which a partner is free into those in which the tile leaves with it.
#define CHOOSE(lanes, way, cell) \
	VPAND   READY, lanes, lanes;          \
	VPAND   WAY(way), lanes, lanes;       \
	VPOR    lanes, MOVING, MOVING;        \
	VMOVDQU (way*32)(CHANCES), Y4;        \
	VPANDN  RISKY, Y4, Y4;                \
	VPOR    TAKEN, Y4, Y4;                \
	VPANDN  lanes, Y4, lanes;             \
	VPOR    lanes, TAKEN, TAKEN;          \
	LIFT(lanes, cell)

// COMMIT rules a way out in the lanes that have taken another.
#define COMMIT(lanes, way) \
	VPANDN  TAKEN, lanes, Y4; \
	VPANDN  WAY(way), Y4, Y4; \
	VMOVDQU Y4, WAY(way)

TEXT ·vectorGamePass(SB), NOSPLIT, $0-112
	MOVQ     cells_base+0(FP), CELLS
	MOVQ     checks_base+24(FP), CHECKS
	MOVQ     active_base+48(FP), NEXT
	MOVQ     active_len+56(FP), END
	MOVQ     s+72(FP), AX
	MOVQ     chances_base+80(FP), CHANCES
	BEGIN
	VPCMPEQQ Y11, Y11, Y11 // every lane
	JMP      more

tile:
	VISIT
	VMOVDQU Y0, FREE(OWN)
	VMOVDQU GONE(OWN), WAS
	VPANDN  Y0, WAS, READY
	VMOVDQU FREE(CELL_A), Y1
	VMOVDQU FREE(CELL_B), Y2
	VMOVDQU FREE(CELL_D), Y3

	// A move is risky where the kind is undecided and not all free.
	VPAND  Y1, Y2, RISKY
	VPAND  Y3, RISKY, RISKY
	VPANDN MARKED, RISKY, RISKY
	VPXOR  TAKEN, TAKEN, TAKEN
	CHOOSE(Y1, 0, CELL_A)
	CHOOSE(Y2, 1, CELL_B)
	CHOOSE(Y3, 2, CELL_D)
	COMMIT(Y1, 0)
	COMMIT(Y2, 1)
	COMMIT(Y3, 2)

	VPANDN  MARKED, TAKEN, Y4
	VMOVDQU Y4, MARKED
	VPOR    TAKEN, WAS, WAS
	VMOVDQU WAS, GONE(OWN)
	VPANDN  Y11, WAS, Y4
	VPOR    Y4, FOUND, FOUND
	ADDQ    $32, CHANCES
	KEEP_UNLESS(WAS)

more:
	CMPQ NEXT, END
	JB   tile
	MOVQ s+72(FP), AX
	MOVQ active_base+48(FP), NEXT
	FINISH
	MOVQ KEPT, kept+104(FP)
	RET
