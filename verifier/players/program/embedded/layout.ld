/* What a move usually writes goes last and on a page of its own, so that little else is compared
   when the state is saved. */
SECTIONS {
  .busy.data ALIGN(4096) : {
    EXCLUDE_FILE(*runtime-life.o) *runtime-*.o(.bss)
    INCLUDE streams.ld
    *program.o(.data .data.rel .data.rel.local .data._Z*)
  }
  .busy.bss : { *program.o(.bss .bss.* COMMON) }
  HIDDEN(kinghunt_initialisers = ADDR(.init_array));
  HIDDEN(kinghunt_initialisers_end = ADDR(.init_array) + SIZEOF(.init_array));
}
INSERT AFTER .bss;
