const int outlineRows = 1;
