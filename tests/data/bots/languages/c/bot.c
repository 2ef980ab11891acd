/* Plays the last legal move that it is sent. */
#include <stdio.h>
#include <string.h>

int main(void) {
  static char line[1 << 20];
  while (fgets(line, sizeof line, stdin) && strcmp(line, "quit\n") != 0) {
    if (strcmp(line, "ugi\n") == 0) puts("id name C\noption name LegalMoves type check\nugiok");
    if (strcmp(line, "isready\n") == 0) puts("readyok");
    if (strncmp(line, "go ", 3) == 0) printf("bestmove%s", strrchr(line, ' '));
    fflush(stdout);
  }
  return 0;
}
