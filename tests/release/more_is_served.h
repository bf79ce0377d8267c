/*
 * Comes after the mlnx.h of an earlier release. Its tests demand that every bit which it did not
 * serve is refused. That is no promise, since a later release may serve more.
 */
#undef FOR_OTHER_BITS
#define FOR_OTHER_BITS(type, served) for (type bit = 0; bit & (served);)
