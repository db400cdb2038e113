//go:build !purego

// portablePlay with AVX2. Y0 and X1 have a byte for each group: the open pairs of that group and all before it.
// So one comparison finds a pair's group, and one addition from the table of rises counts a change.

#include "go_asm.h"
#include "textflag.h"

#define PLAYER R15
#define BOARD  SI
#define GAME   DI
#define OPENS  R8
#define RISES  R9
#define OPEN   R10 // pairs; the last sum has it too, but later
#define FREED  R11 // a tileList's tiles
#define USED   R12 // and its bits
#define FIRST  R13 // the tiles of the move
#define SECOND R14

#define POSITION(tile) smallGame_position(GAME)(tile*1)
#define TILES(group)   smallGame_groups(GAME)(group*8)
#define COUNT(group)   (smallGame_groups+4)(GAME)(group*8)

// On the stack are a copy of the sums, after a zero, and what has no register.
#define SUMS     16
#define STREAM   64(SP) // the state of the random source
#define LEFT     72(SP)
#define MORE_END 80(SP)

// MIX is one step of the random source's mixing of DX.
#define MIX(shift) \
	MOVQ DX, BX;     \
	SHRQ $shift, BX; \
	XORQ BX, DX

// TAKE brings down one of the free tiles in AX, by the shift that is in its register.
#define TAKE(into) \
	SHRXQ   into, AX, into; \
	MOVBLZX into, into

// APPLY is smallPosition.apply, for the release in the low bytes of DX, which it shifts out. To load each release
// in turn would wait on the store before it.
#define APPLY \
	MOVBLZX DX, AX;            \
	SHRQ    $8, DX;            \
	MOVBLZX POSITION(AX), BX;  \
	MOVBLZX (OPENS)(BX*1), CX; \
	SUBB    DX, BX;            \
	SHRQ    $8, DX;            \
	MOVB    BX, POSITION(AX);  \
	SUBB    (OPENS)(BX*1), CX; \
	ANDL    CX, AX;            \
	SHLXQ   USED, AX, AX;      \
	ORQ     AX, FREED;         \
	ANDL    $8, CX;            \
	ADDL    CX, USED

// NOTICE is smallPlayer.notice for the first freed tile, which it takes off the list. A spare tile is not counted.
#define NOTICE \
	MOVBLZX FREED, AX;                             \
	SHRQ    $8, FREED;                             \
	MOVBLZX smallPlayer_groupOf(PLAYER)(AX*1), BX; \
	MOVL    COUNT(BX), CX;                         \
	ADDL    CX, OPEN;                              \
	MOVL    CX, DX;                                \
	CMPL    AX, $const_spareTile;                  \
	ADCL    $0, DX;                                \
	MOVL    DX, COUNT(BX);                         \
	SHLL    $3, CX;                                \
	SHLXL   CX, AX, AX;                            \
	ADDL    AX, TILES(BX);                         \
	SHLL    $4, CX;                                \
	SUBQ    BX, CX;                                \
	VPADDB  64(RISES)(CX*1), Y0, Y0;               \
	VPADDB  96(RISES)(CX*1), X1, X1

// LIFT applies the three releases of the effect in DX, and goes to a label if the tile has more.
#define LIFT(more) \
	APPLY;        \
	APPLY;        \
	APPLY;        \
	TESTB DX, DX; \
	JNZ   more

// LIFT_MORE applies the rest. It empties the list before each, which could otherwise outgrow its register.
#define LIFT_MORE(tile, drain, next, done) \
	LEAQ    (tile)(tile*2), AX;                   \
	MOVQ    smallBoard_more(BOARD)(AX*8), tile;   \
	MOVQ    (smallBoard_more+8)(BOARD)(AX*8), BX; \
	LEAQ    (tile)(BX*release__size), BX;         \
	MOVQ    BX, MORE_END;                         \
drain:                                            \
	TESTL   USED, USED;                           \
	JZ      next;                                 \
	NOTICE;                                       \
	SUBL    $8, USED;                             \
	JMP     drain;                                \
next:                                             \
	CMPQ    tile, MORE_END;                       \
	JEQ     done;                                 \
	MOVWLZX (tile), DX;                           \
	ADDQ    $release__size, tile;                 \
	APPLY;                                        \
	JMP     drain

TEXT ·vectorPlay(SB), NOSPLIT, $88-32
	MOVQ    p+0(FP), PLAYER
	MOVQ    game+8(FP), GAME
	MOVQ    source+16(FP), AX
	MOVQ    (AX), AX
	MOVQ    AX, STREAM
	MOVQ    smallPlayer_smallBoard(PLAYER), BOARD
	MOVQ    smallPlayer_tiles(PLAYER), AX
	MOVQ    AX, LEFT
	LEAQ    ·opens(SB), OPENS
	LEAQ    ·rises(SB), RISES
	MOVB    $0, (SUMS-1)(SP)
	VMOVDQU smallPlayer_sums(PLAYER), Y0
	VMOVDQU (smallPlayer_sums+32)(PLAYER), X1
	VPEXTRB $15, X1, OPEN

move:
	TESTL   OPEN, OPEN
	JZ      stuck
	SUBQ    $2, LEFT
	VMOVDQU Y0, SUMS(SP)
	VMOVDQU X1, (SUMS+32)(SP)

	// DX becomes the number of a pair, as from Source.Below.
	MOVQ  $0x9e3779b97f4a7c15, DX
	ADDQ  STREAM, DX
	MOVQ  DX, STREAM
	MIX(30)
	MOVQ  $0xbf58476d1ce4e5b9, BX
	IMULQ BX, DX
	MIX(27)
	MOVQ  $0x94d049bb133111eb, BX
	IMULQ BX, DX
	MIX(31)
	MULXQ OPEN, AX, DX

	// BX becomes its group, which is the count of sums that are not past it, and DX its number there.
	VMOVD        DX, X2
	VPBROADCASTB X2, Y2
	VPMAXUB      Y0, Y2, Y3
	VPMAXUB      X1, X2, X4
	VPCMPEQB     Y2, Y3, Y3
	VPCMPEQB     X2, X4, X4
	VPMOVMSKB    Y3, BX
	VPMOVMSKB    X4, CX
	POPCNTL      BX, BX
	POPCNTL      CX, CX
	ADDL         CX, BX
	SUBB         (SUMS-1)(SP)(BX*1), DX

	// The shifts of a taking's two tiles depend on that number alone, and come sooner from constants.
	MOVL  TILES(BX), AX
	LEAL  (DX*8), CX
	MOVQ  $0x181818101008, FIRST
	MOVQ  $0x100800080000, SECOND
	SHRXQ CX, FIRST, FIRST
	SHRXQ CX, SECOND, SECOND
	TAKE(FIRST)
	TAKE(SECOND)

	// The group has CX free tiles, and loses two of them and 2*CX-3 pairs. The list's registers are spare here.
	MOVL    COUNT(BX), CX
	LEAL    (DX)(CX*8), DX
	LEAQ    ·takings(SB), R11
	MOVBLZX (taking_staying+1)(R11)(DX*taking__size), R12
	MOVBLZX taking_staying(R11)(DX*taking__size), R11
	TAKE(R11)
	TAKE(R12)
	SHLL    $8, R12
	ORL     R12, R11
	MOVL    R11, TILES(BX)
	LEAL    -2(CX), AX
	MOVL    AX, COUNT(BX)
	LEAL    -3(CX)(CX*1), CX
	SUBL    CX, OPEN
	SHLL    $7, CX
	SUBQ    BX, CX
	VPSUBB  64(RISES)(CX*1), Y0, Y0
	VPSUBB  96(RISES)(CX*1), X1, X1

	XORL FREED, FREED
	XORL USED, USED
	MOVQ smallBoard_effects(BOARD)(FIRST*effect__size), DX
	LIFT(firstHasMore)

liftedFirst:
	MOVQ smallBoard_effects(BOARD)(SECOND*effect__size), DX
	LIFT(secondHasMore)

liftedSecond:
	// Spare tiles make up three.
	MOVL  $(const_spareTile*0x010101), AX
	SHLXQ USED, AX, AX
	ORQ   AX, FREED
	NOTICE
	NOTICE

rest:
	NOTICE
	SUBL $8, USED
	CMPL USED, $16
	JGT  rest
	JMP  move

firstHasMore:
	LIFT_MORE(FIRST, drainFirst, nextOfFirst, liftedFirst)

secondHasMore:
	LIFT_MORE(SECOND, drainSecond, nextOfSecond, liftedSecond)

stuck:
	MOVQ source+16(FP), AX
	MOVQ STREAM, BX
	MOVQ BX, (AX)
	MOVQ LEFT, AX
	MOVQ AX, left+24(FP)
	VZEROUPPER
	RET
