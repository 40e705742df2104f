/* Leaves the unwinding tables, a tenth of its size, out of a static release program: nothing in it throws or cancels a
   thread. The C start-up files refer to their own. */
SECTIONS { /DISCARD/ : { *(EXCLUDE_FILE(*crt*.o) .eh_frame) } } INSERT AFTER .text;
