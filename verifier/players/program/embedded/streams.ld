/* Part of layout.ld, for a program that uses cin or cout. */
*streams.o(.data .data.rel .data.rel.local .bss)
*(.bss._ZSt3cin .bss._ZSt4cout .bss._ZN14__gnu_internal12buf_cin_syncE)
