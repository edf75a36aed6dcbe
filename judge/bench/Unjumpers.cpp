// The benchmarks' solution. Baselines and peers run its main; the judge calls its method.
#include <bits/stdc++.h>
using namespace std;

class Unjumpers {
    static int kind(const string& board) {
        int sum = 0;
        for (size_t i = 0; i < board.size(); i++) sum ^= board[i] == '*' ? i % 3 + 1 : 0;
        return board.find('*') == string::npos ? 4 : sum;
    }

public:
    int reachableTargets(string start, vector<string> targets) {
        return count_if(targets.begin(), targets.end(), [&](const string& target) { return kind(target) == kind(start); });
    }
};

int main() {
    string start;
    cin >> start;
    cout << Unjumpers().reachableTargets(start, {istream_iterator<string>(cin), {}}) << "\n";
}
