package io.olm4j.catalogformat;

import java.util.ArrayList;
import java.util.List;

/**
 * The patterns of the {@code .indexignore} files above a directory. They are gitignore's, except that a later
 * {@code !pattern} can bring back a file from an ignored directory, as it can for opm.
 */
record IgnoreRules(List<Rule> rules) {
    static final String FILE_NAME = ".indexignore";
    static final IgnoreRules NONE = new IgnoreRules(List.of());

    private static final String ANY_DIRECTORIES = "**";

    /**
     * One line of a file.
     *
     * @param depth how many directories below the catalog's root the file lies
     */
    record Rule(int depth, List<String> globs, boolean directoriesOnly, boolean ignores) {

        static Rule parse(String line, int depth) {
            boolean ignores = !line.startsWith("!");
            boolean directoriesOnly = line.endsWith("/");
            String pattern = line.substring(ignores ? 0 : 1, line.length() - (directoriesOnly ? 1 : 0));
            List<String> globs = new ArrayList<>(List.of(pattern.split("/", -1)));
            if (globs.size() == 1) {
                globs.addFirst(ANY_DIRECTORIES);
            }
            globs.removeIf(String::isEmpty);
            return new Rule(depth, globs, directoriesOnly, ignores);
        }

        /** Whether the pattern names the file or a directory above it. */
        boolean matches(List<String> path) {
            boolean[] reached = new boolean[path.size() + 1];
            reached[depth] = true;
            for (String glob : globs) {
                boolean[] next = new boolean[reached.length];
                for (int i = depth; i < path.size(); i++) {
                    if (glob.equals(ANY_DIRECTORIES)) {
                        next[i] = reached[i] || (i > depth && next[i - 1]);
                    } else {
                        next[i + 1] = reached[i] && Glob.matches(glob, path.get(i));
                    }
                }
                reached = next;
            }
            for (int i = depth; i < path.size(); i++) {
                if (reached[i] && (i > depth || globs.contains(ANY_DIRECTORIES))) {
                    return true;
                }
            }
            return reached[path.size()] && !directoriesOnly;
        }
    }

    IgnoreRules with(String fileContent, int depth) {
        List<Rule> all = new ArrayList<>(rules);
        fileContent
                .replace("\uFEFF", "")
                .lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty() && !line.startsWith("#"))
                .forEach(line -> all.add(Rule.parse(line, depth)));
        return new IgnoreRules(all);
    }

    /** The last pattern that matches decides. The path is a file's, from the catalog's root. */
    boolean ignores(List<String> path) {
        for (Rule rule : rules.reversed()) {
            if (rule.matches(path)) {
                return rule.ignores();
            }
        }
        return false;
    }
}
