/* Stands for libibverbs at link time. Configure scripts probe -libverbs for the legacy names. */
INPUT(libofverbs.so.1 libibverbs.so.1)
