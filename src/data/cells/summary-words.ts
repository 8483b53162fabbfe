/** What a summary row claims about the rows above it. A `margin` is their sum or their mean; `other` is not checked. */
export type Statistic =
  'sum' | 'mean' | 'median' | 'sd' | 'se' | 'variance' | 'min' | 'max' | 'count' | 'spread' | 'margin' | 'other';

const WORDS: Record<Exclude<Statistic, 'spread' | 'margin' | 'other'>, string> = {
  sum:
    'total,totals,subtotal,sub total,grand total,overall total,sum,summe,gesamt,gesamtsumme,zwischensumme,insgesamt,' +
    'ergebnis,gesamtergebnis,somme,sous total,total général,totaux,suma,total general,soma,total geral,totale,' +
    'subtotale,totale complessivo,somma,totaal,subtotaal,eindtotaal,summa,totalt,i alt,yhteensä,razem,ogółem,celkem,' +
    'összesen,toplam,σύνολο,итого,итог,всего,сумма,разом,合计,总计,小计,合計,総計,總計,小計,합계,총계,소계,المجموع,कुल',
  mean:
    'mean,average,avg,mittelwert,mittel,durchschnitt,moyenne,media,média,promedio,gemiddelde,medel,medelvärde,' +
    'gennemsnit,keskiarvo,średnia,průměr,átlag,ortalama,среднее,平均,平均值,平均値,평균',
  median: 'median,médiane,mediana,mediaan,медиана,中位数,中央値,중앙값',
  sd:
    'sd,std,stdev,stddev,std dev,st dev,standard deviation,standardabweichung,stabw,écart type,ecart type,' +
    'desviación estándar,desviación típica,desvio padrão,deviazione standard,standaardafwijking,' +
    'стандартное отклонение,标准差,標準偏差,표준편차',
  se: 'sem,stderr,std err,std error,standard error,standardfehler',
  variance: 'variance,varianz,varianza,variância,дисперсия,方差,分散',
  min: 'min,minimum,mínimo,minimo,минимум,最小值,最小値',
  max: 'max,maximum,máximo,massimo,максимум,最大值,最大値',
  count: 'count,anzahl',
};

/** In lower case, with single spaces for punctuation. */
export const SUMMARY_WORDS = new Map(
  Object.entries(WORDS).flatMap(([statistic, words]) => words.split(',').map((word) => [word, statistic as Statistic])),
) as ReadonlyMap<string, Statistic>;

/** Labels of a pivot table's margin, which are also good labels for data. */
export const MARGIN_WORDS = ['all', 'overall', 'alle', 'tous', 'tutti', 'todos'];

/** Too short or too common to mark a summary row, except right below a mean or the like. */
const FOLLOWERS = new Map<string, Statistic>([
  ['n', 'count'],
  ['se', 'se'],
  ['var', 'variance'],
  ...['cv', 'rsd', 'range', 'mode', 'iqr', '95% ci', 'skewness', 'kurtosis'].map((word) => [word, 'other'] as const),
]);

/** The statistic that a whole label names, as "Total:", "Mean (kg)" or "**Std. dev.**" do. */
export function statisticNamed(label: string, isBelowSummary: boolean = false): Statistic | undefined {
  if (label.length > 40) return undefined;
  const words = wordsOf(label.replace(/ [([].*[)\]]$/, '')).join(' ');
  return SUMMARY_WORDS.get(words) ?? (isBelowSummary ? (FOLLOWERS.get(words) ?? spreadIn(words)) : undefined);
}

/** Whether a label starts or ends with a word for a sum: "North total", but also "Total Recall". */
export function mentionsTotal(label: string): boolean {
  const words = wordsOf(label);
  return [words[0], words[words.length - 1]].some((word) => SUMMARY_WORDS.get(word) === 'sum');
}

/** The many ways to shorten "standard deviation" and its kin, such as "Dev. std" or "Std.-Abw.". */
function spreadIn(words: string): Statistic | undefined {
  return /\b(?:std?|sd|dev|desv|stand\w*|err|abw|ecart)\b|σ/.test(words) ? 'spread' : undefined;
}

function wordsOf(label: string): string[] {
  return label.toLowerCase().match(/[^\s.:：*_=()-]+/g) ?? [];
}
