/** An axis that is even up to about its knee, and logarithmic beyond, as display/trace fits it. */
export class Scale {
  /** @param {[number, number]} fitted Its end and its knee. */
  constructor([end, knee]) {
    this.end = end;
    this.knee = knee;
    this.length = Math.log1p(end / knee);
  }

  /**
   * How far along the axis a value lies, from 0 to 1.
   * @param {number} value
   */
  part(value) {
    return Math.log1p(value / this.knee) / this.length;
  }

  /**
   * The whole value that lies nearest to that far along.
   * @param {number} part
   */
  valueAt(part) {
    return Math.round(this.knee * Math.expm1(Math.max(0, Math.min(1, part)) * this.length));
  }

  /**
   * Round values to write along the axis, from 0.
   * @param {number} apart The least part of the axis that may lie between two of them.
   */
  ticks(apart) {
    const ticks = [0];
    for (let last = 0; ; ticks.push(last)) {
      const least = this.knee * Math.expm1((this.part(last) + apart) * this.length) - last;
      const power = 10 ** Math.max(0, Math.floor(Math.log10(least)));
      const step = power * ([1, 2, 5].find((each) => each * power >= least) ?? 10);
      last = Math.ceil((last + least) / step) * step;
      if (!(last <= this.end)) return ticks;
    }
  }
}
