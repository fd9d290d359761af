const vec3 COLUMN_WAY = vec3(0.0, 1.0, 0.0), COLUMNS_LOW = vec3(-1.0), COLUMNS_HIGH = vec3(1.0);
const float COLUMN_MARGIN = 0.1;
const int COLUMN_BITS = 10;

vec4 columnList(int i) { return vec4(0.0); }
int columnListRoom() { return 1000; }
