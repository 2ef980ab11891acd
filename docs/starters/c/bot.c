/* A bot for every variant. It is sent the legal moves, so it needs no rules. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* Improve this. The position is like "startpos moves a3b2" or "fen xo.ox x 0". */
static const char *choose(const char *position, char **moves, int count) {
  (void)position;
  return moves[rand() % count];
}

int main(void) {
  static char line[1 << 20], position[1 << 20] = "startpos", *moves[1 << 19];
  srand((unsigned)time(NULL));
  while (fgets(line, sizeof line, stdin)) {
    line[strcspn(line, "\r\n")] = '\0';
    if (strcmp(line, "ugi") == 0) puts("id name Starter\noption name LegalMoves type check default true\nugiok");
    if (strcmp(line, "isready") == 0) puts("readyok");
    if (strncmp(line, "position ", 9) == 0) strcpy(position, line + 9);
    if (strcmp(line, "quit") == 0) break;
    char *legal = strstr(line, " searchmoves ");
    if (strncmp(line, "go ", 3) == 0 && legal) {
      int count = 0;
      for (char *move = strtok(legal + 13, " "); move; move = strtok(NULL, " ")) moves[count++] = move;
      printf("bestmove %s\n", choose(position, moves, count));
    }
    fflush(stdout);
  }
  return 0;
}
