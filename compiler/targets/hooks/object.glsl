// For this target it is a variable, which the host's ray sets.
#define FAR hostsFar
float hostsFar;
