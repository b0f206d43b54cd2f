// Names a namespace after PREFLITE_OP_NAME_BYTES, which sets OpSet's layout. Files that differ in
// it then have different classes: each keeps its own code, and passing a set between them does not
// link.
#ifndef PREFLITE_DETAIL_OPS_NAME_ROOM_HPP_
#define PREFLITE_DETAIL_OPS_NAME_ROOM_HPP_

#define PREFLITE_DEFAULT_OP_NAME_BYTES 512

#ifndef PREFLITE_OP_NAME_BYTES
#define PREFLITE_OP_NAME_BYTES PREFLITE_DEFAULT_OP_NAME_BYTES
#endif

// The value may be an expression such as (2 * 512), which cannot be pasted into a name. Its bits
// can.
#if (PREFLITE_OP_NAME_BYTES) & 0x1
#define PREFLITE_ROOM_0 1
#else
#define PREFLITE_ROOM_0 0
#endif
#if (PREFLITE_OP_NAME_BYTES) & 0x2
#define PREFLITE_ROOM_1 1
#else
#define PREFLITE_ROOM_1 0
#endif
#if (PREFLITE_OP_NAME_BYTES) & 0x4
#define PREFLITE_ROOM_2 1
#else
#define PREFLITE_ROOM_2 0
#endif
#if (PREFLITE_OP_NAME_BYTES) & 0x8
#define PREFLITE_ROOM_3 1
#else
#define PREFLITE_ROOM_3 0
#endif
#if (PREFLITE_OP_NAME_BYTES) & 0x10
#define PREFLITE_ROOM_4 1
#else
#define PREFLITE_ROOM_4 0
#endif
#if (PREFLITE_OP_NAME_BYTES) & 0x20
#define PREFLITE_ROOM_5 1
#else
#define PREFLITE_ROOM_5 0
#endif
#if (PREFLITE_OP_NAME_BYTES) & 0x40
#define PREFLITE_ROOM_6 1
#else
#define PREFLITE_ROOM_6 0
#endif
#if (PREFLITE_OP_NAME_BYTES) & 0x80
#define PREFLITE_ROOM_7 1
#else
#define PREFLITE_ROOM_7 0
#endif
#if (PREFLITE_OP_NAME_BYTES) & 0x100
#define PREFLITE_ROOM_8 1
#else
#define PREFLITE_ROOM_8 0
#endif
#if (PREFLITE_OP_NAME_BYTES) & 0x200
#define PREFLITE_ROOM_9 1
#else
#define PREFLITE_ROOM_9 0
#endif
#if (PREFLITE_OP_NAME_BYTES) & 0x400
#define PREFLITE_ROOM_a 1
#else
#define PREFLITE_ROOM_a 0
#endif
#if (PREFLITE_OP_NAME_BYTES) & 0x800
#define PREFLITE_ROOM_b 1
#else
#define PREFLITE_ROOM_b 0
#endif
#if (PREFLITE_OP_NAME_BYTES) & 0x1000
#define PREFLITE_ROOM_c 1
#else
#define PREFLITE_ROOM_c 0
#endif
#if (PREFLITE_OP_NAME_BYTES) & 0x2000
#define PREFLITE_ROOM_d 1
#else
#define PREFLITE_ROOM_d 0
#endif
#if (PREFLITE_OP_NAME_BYTES) & 0x4000
#define PREFLITE_ROOM_e 1
#else
#define PREFLITE_ROOM_e 0
#endif
#if (PREFLITE_OP_NAME_BYTES) & 0x8000
#define PREFLITE_ROOM_f 1
#else
#define PREFLITE_ROOM_f 0
#endif

// Each "OF" expands the arguments before the macro that it calls takes them.
#define PREFLITE_ROOM_NAME(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p) \
  name_bytes_##a##b##c##d##e##f##g##h##i##j##k##l##m##n##o##p
#define PREFLITE_ROOM_NAME_OF(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p) \
  PREFLITE_ROOM_NAME(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p)
#define PREFLITE_ROOM_NAMESPACE                                                             \
  PREFLITE_ROOM_NAME_OF(PREFLITE_ROOM_f, PREFLITE_ROOM_e, PREFLITE_ROOM_d, PREFLITE_ROOM_c, \
                        PREFLITE_ROOM_b, PREFLITE_ROOM_a, PREFLITE_ROOM_9, PREFLITE_ROOM_8, \
                        PREFLITE_ROOM_7, PREFLITE_ROOM_6, PREFLITE_ROOM_5, PREFLITE_ROOM_4, \
                        PREFLITE_ROOM_3, PREFLITE_ROOM_2, PREFLITE_ROOM_1, PREFLITE_ROOM_0)

// With the tag, the name also marks functions that only return a set, and variables.
#if defined(__GNUC__) || defined(__clang__)
#define PREFLITE_ROOM_TEXT(name) #name
#define PREFLITE_ROOM_TEXT_OF(name) PREFLITE_ROOM_TEXT(name)
#define PREFLITE_ROOM_TAG __attribute__((abi_tag(PREFLITE_ROOM_TEXT_OF(PREFLITE_ROOM_NAMESPACE))))
#else
#define PREFLITE_ROOM_TAG
#endif

#endif  // PREFLITE_DETAIL_OPS_NAME_ROOM_HPP_
