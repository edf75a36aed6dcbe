/** The benchmarks' solution in Java; solution/src/lib.rs has the proof. */
public class Unjumpers {
    private static int classOf(String board) {
        int colours = 0;
        for (int square = 0; square < board.length(); square++) {
            if (board.charAt(square) == '*') colours ^= square % 3 + 1;
        }
        return board.contains("*") ? colours : -1;
    }

    public int reachableTargets(String start, String[] targets) {
        int count = 0;
        for (String target : targets) {
            if (classOf(target) == classOf(start)) count++;
        }
        return count;
    }
}
