// Swings between 0 and 1, `rate` times a second.
float Wave(float seconds, float rate)
{
    return 0.5 - 0.5 * cos(UNITY_TWO_PI * rate * seconds);
}
