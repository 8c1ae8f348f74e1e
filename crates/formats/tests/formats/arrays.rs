use crate::*;

#[test]
fn an_array_is_found_in_the_code_around_it() {
    for input in [
        "array([[0, 1, 0],\n       [0, 0, 1],\n       [1, 1, 1]], dtype=uint8)",
        ">>> g\narray([[0., 1., 0.],\n       [0., 0., 1.],\n       [1., 1., 1.]])\n>>> ",
        "import numpy as np\nN = 3\ng = np.array([[0,1,0], [0,0,1], [1,1,1]])\nprint(g)",
        "[[0 1\n  0]\n [0 0\n  1]\n [1 1\n  1]]",
        "const G: [[u8; 3]; 3] = [\n  [0,1,0], // top\n  // [1,1,1],\n  [0,0,1], /* (a) */\n  [1,1,1],\n];",
        "g = [  # the rows\n  ['.','#','.'],  # top\n  # ['#','#','#'],\n  ['.','.','#'],\n  ['#','#','#']]",
        "let g = vec![\n  vec![0, 1, 0],\n  vec![0, 0, 1],\n  vec![1, 1, 1],\n];",
        "A = [0 1 0; 0 0 1;\n     1 1 1];",
        "['.#.', '..#', '###']",
        "[\n“.#.”,\n“..#”,\n“###”,\n]",
        "cells:\n  - [0, 1, 0]\n  - [0, 0, 1]\n  - [1, 1, 1]",
        "[0;1;0]\n[0;0;1]\n[1;1;1]",
    ] {
        check_shape(input, GLIDER);
    }
}

#[test]
fn an_array_may_hold_points() {
    for input in [
        "array([[ 5, -2],\n       [ 6, -1]], dtype=int64)",
        "vec![Point(5, -2), Point(6, -1)]",
        "[['5', '-2'], ['6', '-1']]",
        "# (row, col)\ncells = [\n(-2, 5),\n(-1, 6),\n]",
        "cells = [(-2, 5), (-1, 6)]  # row, col",
    ] {
        assert_eq!(document(input).world.pattern, placed("# .#", 5, -2), "{input}");
    }
}

#[test]
fn no_row_is_added_or_lost_without_a_word() {
    check_warning("a = [[0,1,0],[0,0,1],[1,1,1]]\nb = [[1,1,1],[0,0,1]]", GLIDER, "more than one");
    check_refused("[[0,1,0],[0,0,1]] + [[1,1,1]]", "two symbols");
    check_refused("[[0,1,0],[0,0,1]] * 2", "two symbols");
    check_refused(r#"[{"x": NaN, "y": 4}, {"x": 5, "y": 6}]"#, "a row or a line of text");
    check_refused("[(3, 4), (5, 6), (None, 7)]", "a row or a line of text");
}
