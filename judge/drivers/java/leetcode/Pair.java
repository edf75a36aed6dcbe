package javafx.util;

import java.util.AbstractMap;

/** LeetCode has JavaFX's pair, which no current JDK comes with. */
public class Pair<K, V> extends AbstractMap.SimpleImmutableEntry<K, V> {
    private static final long serialVersionUID = 1;

    public Pair(K key, V value) {
        super(key, value);
    }
}
