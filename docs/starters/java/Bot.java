import java.util.Scanner;

/** A bot for every variant. It is sent the legal moves, so it needs no rules. */
public class Bot {
  /** Improve this. The position is like "startpos moves a3b2" or "fen xo.ox x 0". */
  static String choose(String position, String[] moves) {
    return moves[(int) (Math.random() * moves.length)];
  }

  /** Answers each line of standard input. */
  public static void main(String[] args) {
    String position = "startpos";
    for (Scanner input = new Scanner(System.in); input.hasNextLine(); ) {
      String[] words = input.nextLine().trim().split(" ", 2);
      switch (words[0]) {
        case "ugi" -> System.out.println(
            "id name Starter\noption name LegalMoves type check default true\nugiok");
        case "isready" -> System.out.println("readyok");
        case "position" -> position = words[1];
        case "go" -> System.out.println(
            "bestmove " + choose(position, words[1].split("searchmoves ")[1].split(" ")));
        case "quit" -> System.exit(0);
        default -> { }
      }
    }
  }
}
