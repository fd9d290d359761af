const int outlineLayers = 1;
